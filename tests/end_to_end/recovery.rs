//! The command itself, killed and started again, and its windows pushed about.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    net::TcpListener,
    process::{Command, Stdio},
    time::Duration,
};

use obelia_graph::{Node, Patch, json};

use crate::{
    booth::{Booth, OUTPUT, lamp},
    rig::{until, with_rig},
    show::flat,
    support::{Folder, patch_text},
};

#[test]
fn play_comes_back_from_a_kill_with_its_scene_knobs_and_level_and_from_a_proper_end_without() {
    with_rig(|rig| {
        let booth = Booth::new(rig);
        let set = r#"{"obelia": 1, "scenes": [{"patch": "blue.json"}, {"patch": "lamp.json"}]}"#;
        booth.folder.write("blue.json", flat([0.0, 0.0, 1.0])).write("lamp.json", lamp("0")).write("set.json", set);
        let play = booth.play("set.json --record a.take");
        booth.shows_after(&[("/action/scene/2", 1.0)], &[0, 0, 0]);
        booth.shows_after(&[("/action/next", 1.0), ("/input/lamp/r", 0.8), ("/green", 0.4)], &[204, 102, 0]);
        booth.shows_after(&[("/action/master", 0.5)], &[102, 51, 0]);
        booth.has_kept("autosave/play", &[r#""level":0.5"#]);
        play.kill();
        booth.shows_after(&[], &[0, 0, 0]);

        let play = booth.play("set.json --record a.take");
        booth.shows_after(&[], &[102, 51, 0]);
        drop(play);
        let replay = booth.folder.command("render -o -").arg("a 1.take").output().unwrap();
        assert_eq!(replay.stdout.last_chunk::<4>().unwrap()[..3], [102, 51, 0]);
        let _play = booth.play("set.json");
        booth.shows_after(&[], &[0, 0, 255]);
    });
}

#[test]
fn play_pauses_a_patch_and_leaves_out_a_scene_that_ended_the_last_start() {
    with_rig(|rig| {
        let booth = Booth::new(rig);
        let set = r#"{"obelia": 1, "scenes": [{"patch": "red.json"}, {"patch": "blue.json"}]}"#;
        booth.folder.write("red.json", flat([1.0, 0.0, 0.0])).write("blue.json", flat([0.0, 0.0, 1.0]));
        booth.folder.write("set.json", set);
        let left = booth.settings.join("autosave/play");
        fs::create_dir_all(&left).unwrap();
        for name in ["red.json", "set.json"] {
            let file = booth.folder.path(name).canonicalize().unwrap();
            let state = serde_json::json!({ "file": file, "placement": {}, "progress": { "is_starting": true } });
            fs::write(left.join(name), state.to_string()).unwrap();
        }

        let play = booth.play("red.json");
        booth.screen.act_on(OUTPUT, "getwindowname");
        assert!(booth.log().contains("paused") && booth.screen.corner() == [0; 3]);
        booth.folder.write("red.json", flat([1.0, 0.2, 0.0]));
        booth.shows_after(&[], &[255, 51, 0]);
        drop(play);
        let _play = booth.play("set.json");
        booth.shows_after(&[], &[0, 0, 255]);
        assert!(booth.log().contains("scene 1 is left out"));
    });
}

#[test]
fn play_does_the_same_when_the_last_start_ended_in_the_trial_of_a_shader() {
    with_rig(|rig| {
        let booth = Booth::new(rig);
        let set = r#"{"obelia": 1, "scenes": [{"patch": "red.frag"}, {"patch": "blue.json"}]}"#;
        booth.folder.write("red.frag", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }").write("set.json", set);
        booth.folder.write("blue.json", flat([0.0, 0.0, 1.0]));
        let (notes, shader) = (booth.settings.join("autosave/trials"), booth.folder.path("red.frag"));
        fs::create_dir_all(&notes).unwrap();
        let crash = || json::save_text(&format!("{:?}", shader.canonicalize().unwrap()), &notes.join("1.json"));

        crash().unwrap();
        let play = booth.play("set.json");
        booth.shows_after(&[], &[0, 0, 255]);
        drop(play);
        crash().unwrap();
        let play = booth.play("red.frag");
        booth.screen.act_on(OUTPUT, "windowfocus --sync");
        assert!(booth.log().contains("paused") && booth.screen.corner() == [0; 3]);
        booth.screen.act_on(OUTPUT, "windowfocus --sync %1 key Next");
        booth.shows_after(&[], &[255, 0, 0]);
        drop(play);
        let _play = booth.play("set.json");
        booth.shows_after(&[], &[255, 0, 0]);
        assert_eq!(notes.read_dir().unwrap().count(), 0);
    });
}

#[test]
fn the_output_outlasts_a_hidden_editor_and_comes_back_from_a_kill_with_its_knobs() {
    with_rig(|rig| {
        let booth = Booth::new(rig);
        booth.folder.write("lamp.json", lamp("fract(time / 4)"));
        let editor = booth.edit("lamp.json");
        booth.screen.act_on("^lamp", "windowfocus --sync %1 key F10");
        booth.screen.act_on(OUTPUT, "windowraise");
        booth.screen.act_on("^lamp", "windowmove %1 40 40 windowunmap --sync %1");
        booth.shows_after(&[("/input/lamp/r", 0.8), ("/green", 0.4), ("/action/master", 0.5)], &[102, 51]);
        let before = booth.screen.corner();
        until("it moves", || booth.screen.corner() != before);
        booth.has_kept("autosave", &[r#""level":0.5"#, "/green", "/input/lamp/r", r#""output_window":true"#]);
        editor.kill();
        booth.shows_after(&[], &[0, 0, 0]);

        let _editor = booth.edit("");
        booth.screen.act_on("^lamp", "windowunmap --sync");
        booth.shows_after(&[], &[102, 51]);
    });
}

#[test]
fn the_editor_and_the_output_come_back_from_a_reset_of_the_driver() {
    with_rig(|rig| {
        let mut booth = Booth::new(rig);
        let [library, manifest, generation] =
            ["failing.so", "failing.json", "generation"].map(|name| rig.folder.join(name));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/failing_driver.rs");
        let mut rustc = Command::new("rustc");
        assert!(
            rustc
                .args(["--edition=2024", "--crate-type=cdylib", source, "-o"])
                .arg(&library)
                .status()
                .unwrap()
                .success()
        );
        let driver = serde_json::json!({ "api_version": "1.1.0", "library_path": library });
        fs::write(&manifest, serde_json::json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string()).unwrap();
        fs::write(&generation, "0").unwrap();
        booth.environment = vec![("VK_DRIVER_FILES", manifest), ("FAILING_DRIVER", generation.clone())];

        booth.folder.write("lamp.json", lamp("0"));
        let _editor = booth.edit("lamp.json");
        booth.screen.act_on("^lamp", "windowfocus --sync %1 key F10");
        booth.screen.act_on(OUTPUT, "windowraise");
        booth.shows_after(&[("/input/lamp/r", 0.8)], &[204, 0, 0]);
        for round in 1..=2 {
            let count = |words| booth.log().matches(words).count();
            fs::remove_file(&generation).unwrap();
            booth.screen.act_on("^lamp", "windowraise");
            until("the editor's window fails", || count("the editor's window has failed") == round);
            fs::write(&generation, round.to_string()).unwrap();
            until("it opens again", || count("opening the editor's window again") == round);
            for is_black in [true, false] {
                booth.screen.act_on("^lamp", "windowfocus --sync %1 key b");
                booth.has_kept("autosave", &[&format!(r#""blackout":{is_black}"#)]);
            }
            booth.screen.act_on(OUTPUT, "windowraise");
            booth.shows_after(&[("/green", 0.2 * round as f32)], &[204, 51 * round as u8, 0]);
        }
    });
}

#[test]
fn resizing_and_hiding_the_window_leave_feedback_alone() {
    with_rig(|rig| {
        let booth = Booth::new(rig);
        // The loop keeps the brightest that the lamp has been.
        let peak = r#""lamp": {"type": "solid"}, "echo": {"type": "feedback", "inputs": {"in": {"from": "sum"}}},
            "sum": {"type": "add", "inputs": {"in": {"from": "echo"}, "with": {"from": "lamp"}}},
            "fader": {"type": "osc_in"}, "green": {"type": "solid", "inputs": {"g": {"from": "fader"}}},
            "both": {"type": "add", "inputs": {"in": {"from": "sum"}, "with": {"from": "green"}}},
            "out": {"type": "output", "inputs": {"in": {"from": "both"}}}"#;
        booth.folder.write("peak.json", patch_text(peak));
        let _play = booth.play("peak.json");
        booth.shows_after(&[("/input/lamp/r", 1.0)], &[255, 0, 0]);
        booth.shows_after(&[("/input/lamp/r", 0.0), ("/fader1", 0.2)], &[255, 51, 0]);
        booth.screen.act_on(OUTPUT, "windowsize --sync %1 400 225 windowunmap --sync %1 windowmap --sync %1");
        booth.shows_after(&[("/fader1", 0.4)], &[255, 102, 0]);
    });
}

#[test]
fn a_stalled_stream_stalls_nothing_and_its_ffmpeg_dies_with_a_kill() {
    with_rig(|rig| {
        let (booth, server) = (Booth::new(rig), TcpListener::bind("127.0.0.1:0").unwrap());
        let nodes = format!(
            r#""stream": {{"type": "video", "inputs": {{"source": "url", "url": "rtsp://{}/silent"}}}}, "lamp": {{"type": "solid"}},
               "both": {{"type": "add", "inputs": {{"in": {{"from": "lamp"}}, "with": {{"from": "stream"}}}}}},
               "out": {{"type": "output", "inputs": {{"in": {{"from": "both"}}}}}}"#,
            server.local_addr().unwrap()
        );
        booth.folder.write("stream.json", patch_text(&nodes));
        let play = booth.play("stream.json --allow-network");
        server.set_nonblocking(true).unwrap();
        let mut client = None;
        until("ffmpeg calls", || server.accept().map(|(stream, _)| client = Some(stream)).is_ok());
        booth.shows_after(&[("/input/lamp/r", 1.0)], &[255, 0, 0]);
        play.kill();
        let mut client = client.unwrap();
        client.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        client.read_to_end(&mut vec![]).expect("ffmpeg hangs up");
    });
}

#[test]
fn a_kill_at_any_moment_of_saving_leaves_the_old_file_or_the_new() {
    const SAVE_TO: &str = "OBELIA_TEST_SAVE_TO";
    let versions = [300, 500].map(|count| {
        let nodes = (0..count).map(|number| (format!("n{number}").as_str().into(), Node::new("osc").into()));
        json::write(&Patch { nodes: nodes.collect(), ..Patch::default() })
    });
    if let Some(path) = std::env::var_os(SAVE_TO) {
        // Printing fails once the test has gone, which ends this too.
        for text in versions.iter().cycle() {
            json::save_text(text, path.as_ref()).unwrap();
            eprintln!("saved");
        }
    }
    let (folder, name) = (Folder::new(), std::thread::current().name().unwrap().to_owned());
    for attempt in 0..100 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([&name, "--exact", "--nocapture"]).env(SAVE_TO, folder.path("patch.json"));
        let mut saver = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(saver.stderr.take().unwrap()).lines();
        assert_eq!(said.next().unwrap().unwrap(), "saved");
        std::thread::sleep(Duration::from_micros(attempt * 37));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(versions.contains(&fs::read_to_string(folder.path("patch.json")).unwrap()));
    }
}
