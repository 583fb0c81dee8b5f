#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use obelia_media::Scratch;

#[test]
fn no_other_user_can_look_into_unfinished_work() {
    let place = tempfile::tempdir().unwrap();
    let scratch = Scratch::within(place.path()).unwrap();
    assert_eq!(scratch.path().metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
