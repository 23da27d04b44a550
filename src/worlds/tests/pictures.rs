//! Pictures of each world, as a film gets them.

use super::catalog;
use crate::document::scene::Scene;
use crate::jobs::Deadline;
use crate::playback::offscreen::OffscreenPlayback;
use crate::view::look::Looks;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::{Framing, PictureSize};
use crate::view::offscreen::raster::Rasteriser;
use crate::worlds::registry;
use std::sync::Arc;

#[test]
fn redrawing_only_changed_tiles_gives_the_same_picture() {
    let size = PictureSize::new(321, 183);
    for source in ["robots", "kara-tour", "ants"] {
        let run = Scene::open(source.as_ref(), &catalog(), None)
            .unwrap()
            .build()
            .unwrap();
        let look = registry().resource::<Looks>().of_stage(run.world_type());
        let mut playback = OffscreenPlayback::new(run, 0, 64).unwrap();
        let mut composer = FrameComposer::new(size, Framing::Caption, Default::default());
        let mut kept = Rasteriser::new(size);
        for _ in 0..12 {
            let frame = composer.compose(&playback.view(), look);
            let picture = kept.draw(&frame);
            assert!(picture == Rasteriser::new(size).draw(&frame), "{source}");
            assert!(
                Arc::ptr_eq(&picture, &kept.draw(&frame)),
                "an unchanged frame is not drawn again"
            );
            playback.advance(0.37, Deadline::Never);
        }
    }
}
