//! What lets another compiler take C++ that is right in Visual Studio, for which the assignment is.

/// A file that is put beside the submission's own.
pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

/// Headers that stand in for Visual Studio's own, where a submission includes one and lacks it.
pub const HEADERS: &[File] = &[
    File { name: "stdafx.h", text: "" },
    File { name: "pch.h", text: "" },
    File { name: "targetver.h", text: "" },
    #[cfg(not(windows))]
    File { name: "SDKDDKVer.h", text: "" },
    #[cfg(not(windows))]
    File { name: "tchar.h", text: "" },
    #[cfg(not(windows))]
    File { name: "conio.h", text: include_str!("../cpp/conio.h") },
    #[cfg(not(windows))]
    File { name: "windows.h", text: include_str!("../cpp/windows.h") },
];

/// Included before every file of a program that does not compile as it is.
pub const PRELUDE: File =
    File { name: "testcase_prelude.h", text: include_str!("../cpp/prelude.h") };

/// Compiled in place of the file that the macro `TESTCASE_PROGRAM` names, if its `main` returns void.
pub const VOID_MAIN: File =
    File { name: "testcase_main.cpp", text: include_str!("../cpp/void_main.cpp") };

/// Whether a compiler `said` that `main` does not return `int`, in GCC's words or in Clang's.
pub fn refuses_void_main(said: &str) -> bool {
    said.lines().any(|line| line.contains("main") && line.contains(" must return "))
}
