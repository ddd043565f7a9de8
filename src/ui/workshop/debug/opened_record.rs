//! Debugging a record from a file with the code in the editor.

use kob_rules::{Record, Seat};
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;

use super::{Debugger, GameOrigin};
use crate::ui::{
    replay::{RECORD_TO_DEBUG, RecordFile, as_judged},
    workshop::write::{Browser, ThisBrowser},
};

impl Debugger {
    /// Opens each game that is chosen from `file`, and the one that `?record=SEAT` brings from another page.
    pub fn follow_file(self, file: RecordFile) {
        Effect::new(move || {
            if let Some(Ok((record, seat))) = file.game() {
                self.open_record(record, seat);
            }
        });
        let query = use_query_map();
        let brought = Memo::new(move |_| {
            Some(if query.read().get_str("record")? == "B" { Seat::B } else { Seat::A })
        });
        Effect::new(move || {
            if let Some(seat) = brought.get().filter(|_| self.document.is_open.get())
                && let Some(record) =
                    ThisBrowser.read_in_tab(RECORD_TO_DEBUG).and_then(|json| json.parse().ok())
            {
                self.open_record(record, seat);
            }
        });
    }

    fn open_record(self, record: Record, seat: Seat) {
        self.seed.set(record.seed.or(self.seed.get_untracked()));
        self.seat.set(seat);
        let code = self.document.code.get_untracked();
        self.review(as_judged(record), seat, code, GameOrigin::File, usize::MAX);
    }
}
