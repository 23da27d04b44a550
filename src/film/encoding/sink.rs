//! What every kind of file does with a film's pictures.

use crate::film::sound::Mix;
use crate::view::offscreen::picture::Picture;
use std::io;
use std::path::Path;
use std::sync::Arc;

pub(super) trait Sink {
    fn write(&mut self, picture: &Arc<Picture>) -> io::Result<()>;

    /// After the last picture, in a file that has no sound yet.
    fn add_late_sound(&mut self, _mix: Mix) {}

    /// `target` lies beside the file that it was begun for, or is that.
    fn finish(self: Box<Self>, target: &Path) -> io::Result<()>;

    /// Removes what has been written, as the user does not want it.
    fn discard(self: Box<Self>) {}
}
