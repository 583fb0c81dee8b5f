//! On Windows a path can name a server, and merely looking at it sends that server the user's login.
//! So files may name only the servers that the user has named.

use std::path::Path;

use parking_lot::RwLock;

static TRUSTED: RwLock<Vec<String>> = RwLock::new(Vec::new());

/// For a path that the user has given, not a file.
pub fn trust(path: &Path) {
    let server = std::path::absolute(path).ok().and_then(|path| server_of(&path.to_string_lossy()));
    let mut trusted = TRUSTED.write();
    if let Some(server) = server.filter(|server| !trusted.contains(server)) {
        trusted.push(server);
    }
}

/// The server that the path names, if it is not to be asked.
pub fn stranger_in(path: &Path) -> Option<String> {
    cfg!(windows).then(|| server_of(&path.to_string_lossy()))?.filter(|server| !TRUSTED.read().contains(server))
}

/// As Windows reads the path. One that leads to a device other than a drive counts as a server of its own.
pub fn server_of(path: &str) -> Option<String> {
    let path = path.replace('/', r"\").to_lowercase();
    let first_name = |rest: &str| rest.split('\\').next().map(String::from);
    match [r"\\?\", r"\\.\", r"\??\"].iter().find_map(|device| path.strip_prefix(device)) {
        None => first_name(path.strip_prefix(r"\\")?),
        // These can climb out of their drive or server.
        Some(rest) if rest.contains(r"\..") => Some(path),
        Some(rest) if let [b'a'..=b'z', b':', b'\\', ..] = rest.as_bytes() => None,
        Some(rest) => rest.strip_prefix(r"unc\").map_or(Some(path.clone()), first_name),
    }
}
