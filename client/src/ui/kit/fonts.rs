//! Borrows the system's fonts for scripts that egui's own lack.
//!
//! Searching reads many large files, so it is done on a thread, and only once a name or a
//! message needs a character that no loaded font has.

use std::collections::BTreeSet;
use std::sync::mpsc::{Sender, channel};

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontDefinitions, FontFamily};
use fontdb::{Database, FaceInfo};
use skrifa::{FontRef, MetadataProvider};

/// However many scripts the chat tries, fonts take no more memory than this.
const MOST_BYTES: usize = 160 << 20;

#[derive(Resource)]
pub(crate) struct Fonts {
    asked: BTreeSet<char>,
    searcher: Sender<BTreeSet<char>>,
}

impl Fonts {
    pub(crate) fn new(context: Context) -> Self {
        let (searcher, requests) = channel::<BTreeSet<char>>();
        std::thread::spawn(move || {
            let mut search = Search::default();
            while let Ok(mut wanted) = requests.recv() {
                wanted.extend(requests.try_iter().flatten());
                search.cover(wanted).into_iter().for_each(|font| context.add_font(font));
            }
        });
        Self { asked: BTreeSet::new(), searcher }
    }

    /// Sees to it that `text` can be shown, if any font on this machine can show it.
    pub(crate) fn need(&mut self, text: &str) {
        let new: BTreeSet<char> =
            text.chars().filter(|&c| !c.is_ascii() && self.asked.insert(c)).collect();
        if !new.is_empty() && self.searcher.send(new).is_err() {
            warn!("the search for fonts has stopped");
        }
    }
}

#[derive(Default)]
struct Search {
    /// Listed at the first need.
    installed: Database,
    /// Every character of the fonts that egui has.
    covered: BTreeSet<char>,
    bytes: usize,
}

impl Search {
    /// The fonts to add so that `wanted` can be shown.
    fn cover(&mut self, mut wanted: BTreeSet<char>) -> Vec<FontInsert> {
        if self.covered.is_empty() {
            let own = FontDefinitions::default();
            let fonts =
                own.families[&FontFamily::Proportional].iter().map(|name| &own.font_data[name]);
            self.covered.extend(fonts.flat_map(|data| characters(&data.font)));
        }
        wanted.retain(|c| !self.covered.contains(c));
        if !wanted.is_empty() && self.installed.is_empty() {
            self.installed.load_system_fonts();
        }
        // Of a collection only the first face, since the others mostly have the same characters.
        let mut faces: Vec<_> = self.installed.faces().filter(|face| face.index == 0).collect();
        faces.sort_by_cached_key(|face| preference(face));

        let mut found = Vec::new();
        for face in faces {
            let is_useful =
                |font: &[u8]| self.bytes + font.len() <= MOST_BYTES && draws_any(font, &wanted);
            let read = |font: &[u8], _| is_useful(font).then(|| font.to_vec());
            if !wanted.is_empty()
                && let Some(Some(font)) = self.installed.with_face_data(face.id, read)
            {
                self.bytes += font.len();
                self.covered.extend(characters(&font));
                wanted.retain(|c| !self.covered.contains(c));
                let last = InsertFontFamily {
                    family: FontFamily::Proportional,
                    priority: FontPriority::Lowest,
                };
                let data = FontData::from_owned(font);
                found.push(FontInsert::new(&face.post_script_name, data, vec![last]));
            }
        }
        found
    }
}

fn characters(font: &[u8]) -> Vec<char> {
    let Ok(font) = FontRef::from_index(font, 0) else { return Vec::new() };
    font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)).collect()
}

/// egui draws outlines, so a font of bitmaps is of no use.
fn draws_any(font: &[u8], wanted: &BTreeSet<char>) -> bool {
    FontRef::from_index(font, 0).is_ok_and(|font| {
        let (map, outlines) = (font.charmap(), font.outline_glyphs());
        wanted.iter().any(|&c| map.map(c).and_then(|glyph| outlines.get(glyph)).is_some())
    })
}

/// Plain sans-serif faces sort first.
fn preference(face: &FaceInfo) -> (bool, bool, usize, String) {
    let name = face.post_script_name.to_lowercase();
    let is_plain = (face.style, face.weight, face.stretch) == Default::default();
    let is_special = face.monospaced || name.contains("color") || name.contains("lastresort");
    (!is_plain || is_special, !name.contains("sans"), name.len(), name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_font_is_borrowed_once_and_only_for_scripts_that_egui_lacks() {
        let mut search = Search::default();
        assert!(search.cover("Zoë Зоя".chars().collect()).is_empty());

        let georgian = search.cover("ნინო".chars().collect());
        assert_eq!(
            georgian.len(),
            1,
            "this test needs the DejaVu fonts; scripts/check installs them"
        );
        assert!(characters(&georgian[0].data.font).contains(&'ნ'));
        assert!(search.cover("ანა".chars().collect()).is_empty());
    }
}
