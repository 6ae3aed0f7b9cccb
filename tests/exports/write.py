#!/usr/bin/env python3
"""Writes exports.json: one list as pandas, numpy and Python's csv and json save it.

Each entry has its bytes as Latin-1, the cause that an error must name if it is refused as it is,
and the options with which it gives the clean answer.
"""
import csv
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd

VALUES = [70, -55, 1250, 100000]
series = pd.Series(VALUES, name="score")
frame = pd.DataFrame({"name": ["Doe, J", 'O"Neil', "two\nlines", "Zoë"], "score": VALUES, "share": [0.5, None, 1.25, 2]})
plain = pd.DataFrame({"id": range(1, 5), "score": VALUES})
array = np.array(VALUES)
exports = []


def add(name, text, cause="", options=""):
    data = text if isinstance(text, bytes) else text.encode()
    exports.append({"name": name, "text": data.decode("latin-1"), "cause": cause, "options": options})


def savetxt(values, **options):
    file = io.StringIO()
    np.savetxt(file, values, **options)
    return file.getvalue()


def with_csv(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


for separator in ",;\t":
    add(f"series, {separator!r}", series.to_csv(sep=separator))
    add(f"unnamed series, {separator!r}", pd.Series(VALUES).to_csv(sep=separator))
    for index in True, False:
        add(f"frame, {separator!r}, index={index}", frame.to_csv(sep=separator, index=index), "--column", "--column score")
add("series of floats", series.astype(float).to_csv())
add("series without index", series.to_csv(index=False))
add("series without header", series.to_csv(header=False), "--column", "--column 2")
add("series with a gap", pd.Series([70, None, 5], name="score").to_csv(), "empty cell")
add("series with a marked gap", pd.Series([70, None, 5], name="score").to_csv(index=False, na_rep="NA"), "missing value")
add("series with decimal commas", series.astype(float).to_csv(sep=";", decimal=","), "decimal comma")
add("series with thousands marks", series.map("{:,}".format).to_csv(index=False), "thousands mark")
add("series as text", series.to_string(index=False))
add("series printed", str(series), "expected an integer")
add("series as json", series.to_json(), "expected an integer")
add("series as json values", series.to_json(orient="values"))
add("frame, all quoted", frame.to_csv(quoting=csv.QUOTE_ALL), "--column", "--column score")
add("frame with spaces", plain.to_csv(sep=" ", index=False), "--column", "--column score")
add("frame with no index label", plain.to_csv(index_label=False), "--column N", "--column 3")
add("frame, utf-16", frame.to_csv(sep="\t", lineterminator="\r\n").encode("utf-16"), "--column", "--column score")
add("frame, utf-8-sig", frame.to_csv(index=False).encode("utf-8-sig"), "--column", "--column score")
add("frame, cp1252", frame.to_csv(index=False).encode("cp1252"), "--column", "--column score")
add("frame saved twice", pd.read_csv(io.StringIO(plain.to_csv())).to_csv(index=False), "--column", "--column score")
add("frame printed", str(plain), "--column", "--column score")
add("frame printed without index", plain.to_string(index=False), "--column", "--column score")
add("unnamed frame", pd.DataFrame(plain.values).to_csv(), "--column", "--column 3")
add("unnamed frame printed", str(pd.DataFrame(VALUES)), "--column", "--column 2")
add("frame as json records", plain.to_json(orient="records"), "outside the lists")
add("savetxt", savetxt(array))
add("savetxt with header", savetxt(array, fmt="%d", header="score"))
add("savetxt, %f", savetxt(array, fmt="%f"))
add("savetxt, %g", savetxt(array, fmt="%g"))
add("savetxt, %.3f", savetxt(array, fmt="%.3f"), "thousands mark")
add("savetxt of a row", savetxt([array], delimiter=","))
add("savetxt of columns", savetxt(plain.values, fmt="%d", delimiter=","), "--column", "--column 2")
add("array printed", str(array))
add("array's repr", repr(array))
add("float array's repr", repr(array.astype(float)))
add("array's repr with dtype", repr(array.astype(np.int32)), "dtype=int32")
add("long array printed", str(np.arange(5000)), "...")
add("list of numpy scalars", str(list(array)), "tolist()")
add("csv row", with_csv([VALUES]))
add("csv column", with_csv([value] for value in VALUES))
add("csv row, all quoted", with_csv([VALUES], quoting=csv.QUOTE_ALL))
add("csv table", with_csv([["i", "score"], *enumerate(VALUES)], dialect="excel-tab"), "--column", "--column score")
add("json", json.dumps(VALUES))
add("json, compact", json.dumps({"score": VALUES}, separators=(",", ":")))
add("json, indented", json.dumps({"score": [float(value) for value in VALUES]}, indent=2))
add("json with null", json.dumps([70, None]), "missing value")
add("json with a count", json.dumps({"n": 4, "score": VALUES}), "expected an integer")
add("tuple", str(tuple(VALUES)))

Path(__file__).with_name("exports.json").write_text("[\n" + ",\n".join(map(json.dumps, exports)) + "\n]\n")
