//! Where the judge keeps its own files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder to make scratch space in.
///
/// On Windows, Java and MinGW read paths in the ANSI code page, which may lack the letters of a
/// user's name. There it is the first name for a temporary folder that is all ASCII.
pub fn temporary() -> PathBuf {
    let usual = std::env::temp_dir();
    #[cfg(windows)]
    if !usual.as_os_str().is_ascii() {
        let short = crate::kernels::windows::short_name(&usual);
        let shared = std::env::var_os("ProgramData").map(PathBuf::from);
        return short.into_iter().chain(shared).find(|it| it.as_os_str().is_ascii()).unwrap_or(usual);
    }
    usual
}

/// The folder of this `name` in the user's cache, if there is a cache and the folder can be made.
pub fn cache(name: &str) -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("algofilters").join(name);
    std::fs::create_dir_all(&folder).is_ok().then_some(folder)
}
