//! A night in half an hour: random edits, scene changes, resizes and device churn, while what the process holds is
//! watched. It fails if that grows. `./dev bench soak --minutes=30 --seed=1`, on Linux, after `./dev setup`.

mod holdings;
mod performer;
mod plugs;

use std::{
    ops::Range,
    panic,
    sync::atomic::{AtomicU32, Ordering},
    thread,
    time::{Duration, Instant},
};

use obelia_engine::live::{Command, Live, Options, Order, Report, Status};

use self::{holdings::Holdings, performer::Performer, plugs::Plugs};
use crate::{option, rig::Rig};

/// Between two things that the performer does.
const PAUSE: Duration = Duration::from_millis(100);
const ROWS: u32 = 30;
/// These rows are played again at the end. By then the caches have filled.
const REPEATED: Range<u32> = 6..12;
const FIRST_REPEAT: u32 = ROWS + 1 - (REPEATED.end - REPEATED.start);
const MOVES_PER_PLUG: usize = 20;
const LOST_DEVICES: u32 = 4;

static PANICS: AtomicU32 = AtomicU32::new(0);

pub fn run(rig: &Rig) {
    // The engine survives its own panics, which would hide them.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PANICS.fetch_add(1, Ordering::Relaxed);
        report(panic);
    }));
    let rows = soak(rig, Duration::from_mins(option("--minutes", 30)), option("--seed", 1));
    // The caches of each first row still hold what came before it.
    let early = &rows[REPEATED.start as usize..REPEATED.end as usize - 1];
    holdings::assert_flat(early, &rows[FIRST_REPEAT as usize..]);
    assert_eq!(PANICS.load(Ordering::Relaxed), 0, "panics");
}

/// The medians of each stretch of the time.
fn soak(rig: &Rig, length: Duration, seed: u64) -> Vec<Holdings> {
    let (mut performer, mut plugs) = (Performer::new(&rig.folder), Plugs::new(rig));
    let live = Live::start(Options { scene: performer.scene(), size: [96, 54].into(), wake: Box::new(|| {}) }).unwrap();
    performer.load_set(&live);
    let (started, mut status) = (Instant::now(), Status::default());
    let (mut moves, mut previews, mut rows) = (0, 0, vec![]);
    println!("  minute{}    frames  previews     moves", Holdings::HEADING);
    for row in 1..=ROWS {
        let (mut samples, frames_before) = (vec![], status.frames);
        let script = row.checked_sub(FIRST_REPEAT).map_or(row, |repeat| REPEATED.start + repeat);
        let seed = seed << 8 | u64::from(script);
        performer.start_over(&live, seed);
        plugs.start_over(seed);
        while started.elapsed() < length * row / ROWS {
            performer.make_a_move(&live);
            moves += 1;
            if samples.len() % MOVES_PER_PLUG == 0 {
                plugs.change(live.devices());
            }
            plugs.send_osc();
            thread::sleep(PAUSE);
            for report in live.reports() {
                match report {
                    Report::Status(now) => status = *now,
                    Report::Picture { .. } | Report::Measured { .. } => previews += 1,
                }
            }
            live.send(Command::Order(Order::Follow(status.desk.fired)));
            samples.push(Holdings::now(&status));
        }
        let held = Holdings::median(&samples);
        let minute = started.elapsed().as_secs_f64() / 60.0;
        println!("  {minute:>6.1}{held}{:>10}{previews:>10}{moves:>10}", status.frames);
        assert!(status.frames > frames_before, "the engine has stopped");
        rows.push(held);
        // Only early on, since it empties the caches, which would hide their growth.
        if let Some(gpu) = status.gpu.upgrade().filter(|_| row <= LOST_DEVICES) {
            gpu.device.destroy();
        }
    }
    drop((live, plugs));
    thread::sleep(Duration::from_secs(3));
    println!("  closed{}", Holdings::now(&Status::default()));
    rows
}
