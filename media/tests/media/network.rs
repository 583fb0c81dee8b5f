use obelia_media::network::server_of;

#[test]
fn every_way_in_which_windows_names_a_server_is_known() {
    for path in [
        r"\\NAS\art\a.png",
        "//nas/art/a.png",
        r"/\nas\art\..\..\a.png",
        r"\\?\UNC\nas\art",
        "//./unc/nas/art",
        r"\??\UNC\nas\art",
    ] {
        assert_eq!(server_of(path).as_deref(), Some("nas"), "{path}");
    }
    for path in
        [r"\\.\UNC\nas\..\other\art", r"\\.\C:\..\UNC\nas\art", r"\\?\GLOBALROOT\Device\Mup\nas\art", r"\\.\pipe\a"]
    {
        assert_eq!(server_of(path), Some(path.to_lowercase()));
    }
    for path in ["a.png", "../a.png", "/art/a.png", r"Z:\art\a.png", r"\\?\C:\art\a.png", "art//a.png"] {
        assert_eq!(server_of(path), None, "{path}");
    }
}
