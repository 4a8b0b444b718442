//! A file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::text::shown;

/// Every draft begun, so that an abrupt exit can delete them.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Writes go to a draft beside the file, which `commit` moves into place.
/// Dropping it instead leaves any existing file as it was.
pub(crate) struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// `None` for a device, a pipe or a descriptor, which is written directly.
    draft: Option<TempPath>,
}

impl OutputFile {
    /// Begins a file, failing now if it cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, draft) = begin(path).map_err(|e| with_path(path, &e))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Self { path, writer, draft } = self;
        let Some(draft) = draft else { return Ok(()) };
        let (file, _) = writer.into_parts();
        put_in_place(file, draft, &path).map_err(|e| with_path(&path, &e))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| with_path(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| with_path(&self.path, &error))
    }
}

/// Locks the list of drafts, so that no other thread makes or moves one.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the drafts, and calls an `exit` that runs no destructors. If the
/// program survives, the drafts are still open and can be committed.
pub(crate) fn without_drafts(exit: impl FnOnce()) {
    let drafts = drafts();
    for draft in drafts.iter() {
        // Those already committed are no longer there.
        let _ = fs::remove_file(draft);
    }
    exit();
}

/// Renames a `draft` to where a `path` leads. A draft that `without_drafts`
/// deleted is first copied back from its open `file`.
fn put_in_place(
    mut file: File,
    draft: TempPath,
    path: &Path,
) -> io::Result<()> {
    // Without this, a crash just after the move could leave an empty file.
    file.sync_all()?;
    let _held = drafts();
    if !draft.exists() {
        let mut copy = File::create_new(&draft)?;
        copy.set_permissions(file.metadata()?.permissions())?;
        file.rewind()?;
        io::copy(&mut file, &mut copy)?;
        copy.sync_all()?;
    }
    drop(file);
    Ok(draft.persist(destination(path))?)
}

/// Where a path leads, through links, whether or not the file exists yet.
pub(crate) fn destination(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.to_owned())
}

/// The path and each one that it links to in turn, with its folder resolved.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Linux follows no longer chain of links than this.
    const MOST_LINKS: usize = 40;
    let resolve = |path: &Path| {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let folder = folder.canonicalize().unwrap_or(folder);
        folder.join(path.file_name().unwrap_or_default())
    };
    let follow = move |link: &PathBuf| {
        Some(resolve(&link.parent()?.join(link.read_link().ok()?)))
    };
    std::iter::successors(Some(resolve(path)), follow).take(MOST_LINKS)
}

/// Whether a path such as `/dev/fd/3` stands for a file that the caller has
/// open already. That is the caller's file, to add to and never to replace.
fn is_descriptor(path: &Path) -> bool {
    links(path).any(|link| {
        let is_system = link.starts_with("/dev") || link.starts_with("/proc");
        is_system && link.parent().is_some_and(|folder| folder.ends_with("fd"))
    })
}

/// Opens a draft with the permissions that the file has, or would get.
fn begin(path: &Path) -> io::Result<(File, Option<TempPath>)> {
    let is_folder = path.to_string_lossy().ends_with('/');
    let permissions = match OpenOptions::new().append(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() || is_descriptor(path) => {
            return Ok((file, None));
        }
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !is_folder => {
            None
        }
        Err(error) => return Err(error),
    };
    let target = destination(path);
    let mut drafts = drafts();
    let (file, draft) = tempfile::Builder::new()
        .prefix(".dicesim-")
        .make_in(target.parent().unwrap_or(&target), |p| File::create_new(p))?
        .into_parts();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    drafts.retain(|draft| draft.exists());
    drafts.push(draft.to_path_buf());
    Ok((file, Some(draft)))
}

fn with_path(path: &Path, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    let message = format!("cannot write {}: {cause}", shown(path));
    io::Error::new(error.kind(), message)
}
