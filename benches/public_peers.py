"""Times a public reader on a file: public_peers.py JOB FILE. Fails if it is not installed.

Starting Python and importing are not timed, which favours the peer.
"""
import statistics
import sys
import time


def polars_rank(column, **options):
    import numpy
    import polars

    def rank(path):
        table = polars.read_csv(path, columns=[column], **options)
        return numpy.partition(table.to_series().to_numpy(), 999)[999]

    return "polars", rank


def simdjson_parse():
    """Parses alone, and counts no inversions."""
    import simdjson

    return "simdjson", lambda path: len(simdjson.Parser().load(path))


JOBS = {
    "polars-list": lambda: polars_rank(0, has_header=False),
    "polars-table": lambda: polars_rank("score"),
    "simdjson": simdjson_parse,
}

job, path = sys.argv[1:]
name, work = JOBS[job]()
times = []
for _ in range(7):
    start = time.perf_counter()
    work(path)
    times.append(time.perf_counter() - start)
print(f"{name} {1000 * statistics.median(times):.1f}")
