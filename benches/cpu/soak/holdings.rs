//! What the process holds, as Linux tells it.

use std::{fmt, fs};

use obelia_engine::live::Status;

/// Each with how much it may rise by the end of the run, as a share and outright, by chance.
const COLUMNS: [(&str, f64, f64); 7] = [
    ("own MB", 0.05, 0.0),
    // A JACK server's memory, which is mapped while one is running.
    ("shared MB", 0.0, 110.0),
    ("threads", 0.0, 4.0),
    ("files", 0.0, 6.0),
    ("children", 0.0, 2.0),
    // These count what the set and the previews hold too.
    ("plans", 0.1, 0.0),
    ("shaders", 0.1, 0.0),
];

#[derive(Clone, Copy)]
pub struct Holdings([usize; COLUMNS.len()]);

impl Holdings {
    pub const HEADING: &str = "    own MB    shared   threads     files  children     plans   shaders";

    pub fn now(status: &Status) -> Self {
        let entries = |folder| fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path());
        let summary = fs::read_to_string("/proc/self/status").unwrap();
        let megabytes = |kind| {
            let kilobytes = summary.lines().find_map(|line| line.strip_prefix(kind)?.split_whitespace().next());
            kilobytes.unwrap().parse::<usize>().unwrap() / 1000
        };
        let children = entries("/proc/self/task").flat_map(|thread| fs::read_to_string(thread.join("children")));
        Self([
            megabytes("RssAnon:") + megabytes("RssFile:"),
            megabytes("RssShmem:"),
            entries("/proc/self/task").count(),
            entries("/proc/self/fd").count(),
            children.map(|list| list.split_whitespace().count()).sum(),
            status.cached_plans,
            status.gpu.upgrade().map_or(0, |gpu| gpu.cached_count()),
        ])
    }

    pub fn median(samples: &[Self]) -> Self {
        Self(std::array::from_fn(|column| {
            let mut values: Vec<_> = samples.iter().map(|sample| sample.0[column]).collect();
            values.sort_unstable();
            values.get(values.len() / 2).copied().unwrap_or(0)
        }))
    }
}

impl fmt::Display for Holdings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|value| write!(f, "{value:>10}"))
    }
}

/// Both are of the same moves, since what is held goes up and down with what is played.
pub fn assert_flat(early: &[Holdings], late: &[Holdings]) {
    let (before, last) = (Holdings::median(early), Holdings::median(late));
    let columns = COLUMNS.iter().zip(before.0.into_iter().zip(last.0));
    let grown =
        columns.filter(|((_, share, outright), (from, to))| *to as f64 > *from as f64 * (1.0 + share) + outright);
    let grown: Vec<_> = grown.map(|((name, ..), (from, to))| format!("{name} from {from} to {to}")).collect();
    assert!(grown.is_empty(), "still growing: {}", grown.join(", "));
    println!("  flat");
}
