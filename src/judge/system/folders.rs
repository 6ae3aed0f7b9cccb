//! Where the judge keeps its own files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder to make scratch space in.
///
/// Java and MinGW read paths in the locale or the ANSI code page, which may lack the letters of a user's
/// name. So it is the first name for a temporary folder that is all ASCII.
pub fn temporary() -> PathBuf {
    let usual = std::env::temp_dir();
    #[cfg(unix)]
    let others = [Some(PathBuf::from("/tmp"))];
    #[cfg(windows)]
    let others = [
        crate::kernels::windows::short_name(&usual),
        std::env::var_os("ProgramData").map(PathBuf::from),
    ];
    let mut candidates = [usual.clone()].into_iter().chain(others.into_iter().flatten());
    candidates.find(|folder| folder.as_os_str().is_ascii()).unwrap_or(usual)
}

/// The folder of this `name` in the user's cache, if there is a cache and the folder can be made.
pub fn cache(name: &str) -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("algofilters").join(name);
    std::fs::create_dir_all(&folder).is_ok().then_some(folder)
}
