//! What a node's inputs ask its outside texture to hold.

use indexmap::IndexSet;
use obelia_graph::Wired;
use obelia_media::FeedSource;
use obelia_nodes::{Outside, Param, Scene, TextureParam, TextureSource};

use super::asset::Asset;

/// Each has an ffmpeg process and a store of frames.
const MAX_VIDEOS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Request {
    /// No file has been chosen.
    #[default]
    Nothing,
    Asset(Asset),
    Feed(FeedSource),
    Spectrum,
    Waveform,
    /// A video past the limit.
    Surplus,
}

pub(super) fn why_surplus() -> String {
    format!("a patch can play at most {MAX_VIDEOS} videos")
}

/// Of every node, whether or not it reaches the output.
pub(super) fn all(scene: &Scene) -> impl Iterator<Item = (&Wired, Outside, Request)> {
    let mut videos = 0;
    let mut outside = IndexSet::new();
    for (node, definition) in scene.definitions.iter().enumerate() {
        let params = definition.shader().into_iter().flat_map(|shader| &shader.stages).flat_map(|stage| &stage.params);
        outside.extend(params.filter_map(|param| match *param {
            Param::Texture(TextureParam { source: TextureSource::Outside(kind), .. }) => Some((node, kind)),
            Param::Texture(TextureParam { source: TextureSource::Input(input), original: Some(alpha), .. }) => {
                // Any other original is asked for by its own node.
                scene.original(node, input, alpha).filter(|(_, kind)| *kind == Outside::StraightImage)
            }
            _ => None,
        }));
    }
    outside.into_iter().map(move |(node, kind)| {
        let wired = &scene.wiring.nodes[node];
        videos += usize::from(kind == Outside::Video);
        let is_surplus = kind == Outside::Video && videos > MAX_VIDEOS;
        (wired, kind, if is_surplus { Request::Surplus } else { Request::of(scene, wired, kind) })
    })
}

impl Request {
    fn of(scene: &Scene, wired: &Wired, kind: Outside) -> Self {
        let path = |input| Some(wired.text(input)).filter(|path| !path.is_empty()).map(|path| scene.folder.join(path));
        let file = |asset: fn(_) -> Asset| path("file").map(asset).map_or(Self::Nothing, Self::Asset);
        match (kind, wired.text("source")) {
            (Outside::Image, _) => file(Asset::Image),
            (Outside::StraightImage, _) => file(Asset::StraightImage),
            (Outside::Lut, _) => file(Asset::Lut),
            (Outside::Text, _) => Self::Asset(Asset::Text { text: wired.text("text").into(), font: path("font") }),
            (Outside::Video, "camera") => Self::Feed(FeedSource::Camera(wired.text("device").trim().into())),
            (Outside::Video, "url") => match wired.text("url").trim() {
                "" => Self::Nothing,
                url => Self::Feed(FeedSource::Url(url.into())),
            },
            (Outside::Video, _) => file(Asset::Clip),
            (Outside::Spectrum, _) => Self::Spectrum,
            (Outside::Waveform, _) => Self::Waveform,
        }
    }

    /// The input to blame when it fails.
    pub fn input(&self) -> &'static str {
        match self {
            Self::Asset(Asset::Text { .. }) => "font",
            Self::Feed(FeedSource::Camera(_)) => "device",
            Self::Feed(FeedSource::Url(_)) => "url",
            _ => "file",
        }
    }
}
