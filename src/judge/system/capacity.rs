//! How many solutions this machine has room for at once.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::kernels::threads;

/// What a JVM needs beside its heap, with the judge's own share.
const BESIDE_EACH: u64 = 256 << 20;

/// As many as there are cores, and as fit in the memory when each uses its `limit`.
pub fn solutions_at_once(limit: u64) -> usize {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    // A Mac counts little as available, and makes room by compressing.
    let free = if cfg!(target_os = "macos") {
        system.total_memory() / 2
    } else {
        system.available_memory()
    };
    let room =
        group_limit(Path::new("/sys/fs/cgroup"), &groups).map_or(free, |limit| limit.min(free));
    ((room / (limit + BESIDE_EACH)) as usize).clamp(1, threads::cores())
}

/// The least memory limit of the control `groups` that we are in, and of those above them.
fn group_limit(root: &Path, groups: &str) -> Option<u64> {
    let limits_of = |line: &str| {
        let (hierarchy, file) = match line.split(':').nth(1)? {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let own = Path::new(line.splitn(3, ':').nth(2)?.trim_start_matches('/'));
        let limit_of = |group: &Path| {
            std::fs::read_to_string(hierarchy.join(group).join(file)).ok()?.trim().parse().ok()
        };
        own.ancestors().filter_map(limit_of).min()
    };
    groups.lines().filter_map(limits_of).min()
}

#[test]
fn the_tightest_group_above_us_counts() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(root.path().join("class/run")).unwrap();
    for (group, limit) in [("", "9000\n"), ("class", "768\n"), ("class/run", "max\n")] {
        std::fs::write(root.path().join(group).join("memory.max"), limit).unwrap();
    }
    assert_eq!(group_limit(root.path(), "1:cpu:/\n0::/class/run\n"), Some(768));
    assert_eq!(group_limit(root.path(), "0::/elsewhere\n"), Some(9000));
}
