//! A document together with the browser's drafts: which one a tab opens with, and keeping its own.
//!
//! A tab takes up its own last draft, or else the newest whose tab has closed. It only offers the
//! others. A draft is removed only once its text is stored under another name.

use kob_protocol::{Bot, BotId, LESSONS_BOT_KEY};

use super::{
    BotFields, Browser, Drafts, Event, Request, StoredDraft, document::Document, drafts::subject_of,
};

const NEW_BOT: &str = "new";

pub struct Opening {
    pub stored: Option<Bot>,
    pub starter: BotFields,
    pub is_the_lessons_bot: bool,
    /// For finding the drafts of bots that have been deleted.
    pub own_bots: Vec<BotId>,
}

pub struct Session<B> {
    pub document: Document,
    /// The drafts that this tab could take up.
    pub offers: Vec<StoredDraft>,
    pub storage_failed: bool,
    drafts: Drafts<B>,
    is_the_lessons_bot: bool,
    own_bots: Vec<BotId>,
    /// The last part of this tab's draft's name. `None` until it is opened.
    slot: Option<u64>,
    /// The whole name, which changes when the bot gets an id.
    written_as: Option<String>,
    /// When the text last changed. Only that makes a draft newer than another.
    edited_at: f64,
}

impl<B: Browser> Session<B> {
    /// This does not use the browser, so the server can render it.
    pub fn new(drafts: Drafts<B>, opening: Opening) -> Self {
        Self {
            document: Document::new(opening.stored, opening.starter),
            offers: Vec::new(),
            storage_failed: false,
            drafts,
            is_the_lessons_bot: opening.is_the_lessons_bot,
            own_bots: opening.own_bots,
            slot: None,
            written_as: None,
            edited_at: 0.0,
        }
    }

    /// `typed` is what the fields hold. If the author has begun already, that comes before any draft.
    pub fn open(&mut self, typed: BotFields) -> Option<Request> {
        self.slot = Some(self.drafts.browser.random());
        self.document.creation_key = self.new_creation_key();
        self.edited_at = self.drafts.browser.now();
        self.document.apply(Event::Typed(typed));
        let mut request = None;
        if !self.document.is_changed()
            && let Some((found, is_free)) = self.draft_to_resume()
        {
            self.edited_at = found.written_at;
            request = self.document.resume(found.draft);
            if self.keep(true) && is_free {
                self.drafts.browser.remove(&found.name);
            }
        }
        self.keep(true);
        self.find_offers();
        request
    }

    /// This also says whether no other tab is using it.
    fn draft_to_resume(&self) -> Option<(StoredDraft, bool)> {
        let last_name = self.drafts.browser.read_in_tab(&self.drafts.prefix(&self.subject()));
        let drafts = self.drafts.list(|subject| self.is_this_bot(subject));
        let own = drafts.iter().find(|found| Some(&found.name) == last_name.as_ref());
        // A guest has nothing but the draft, so a second tab starts from a copy of it.
        let free = drafts.iter().find(|found| !found.is_open || self.drafts.is_a_guests());
        own.or(free).map(|found| (found.clone(), own.is_some() || !found.is_open))
    }

    pub fn apply(&mut self, event: Event) -> Option<Request> {
        if matches!(event, Event::Typed(_) | Event::Replace(_)) {
            self.edited_at = self.drafts.browser.now();
        }
        let request = self.document.apply(event);
        self.keep(true);
        request
    }

    pub fn save_as_new(&mut self) -> Option<Request> {
        self.apply(Event::SaveAsNew(self.new_creation_key()))
    }

    /// The tab is closing or leaving, so another may take up its draft.
    pub fn close(&mut self) {
        self.keep(false);
    }

    /// The author has come back to this tab.
    pub fn reopen(&mut self) {
        self.keep(true);
        self.find_offers();
    }

    /// Puts an offered draft in the fields. What they held becomes an offer.
    pub fn take_offer(&mut self, name: &str) -> Option<Request> {
        let found = self.drafts.read(name.to_owned());
        let mut request = None;
        if let Some(found) = found.filter(|_| self.set_aside()) {
            request = if self.is_of_a_deleted_bot(name) {
                self.document.apply(Event::Replace(found.draft.text))
            } else {
                self.document.resume(found.draft)
            };
            self.edited_at = self.drafts.browser.now();
            // A tab that still has it open writes it again.
            if self.keep(true) {
                self.drafts.browser.remove(name);
            }
        }
        self.find_offers();
        request
    }

    /// Any other offer is a draft of this bot.
    pub fn is_of_a_deleted_bot(&self, offer: &str) -> bool {
        !self.drafts.is_a_guests() && !self.is_this_bot(subject_of(offer))
    }

    pub fn discard_offer(&mut self, name: &str) {
        self.drafts.browser.remove(name);
        self.find_offers();
    }

    /// Makes a guest's drafts the user's, and saves the newest.
    pub fn adopt_guests_drafts(&mut self) -> Option<Request> {
        let drafts = Drafts::of_the_guest(self.drafts.browser.clone()).list(|_| true);
        let (newest, older) = drafts.split_first().filter(|_| self.set_aside())?;
        let mut text = newest.draft.text.clone();
        // The guest may never have seen a field for these.
        if self.document.stored.is_some() {
            text = BotFields { code: text.code, ..self.document.text.clone() };
        }
        self.document.apply(Event::Replace(text));
        let request = self.document.apply(Event::Save);
        if self.keep(true) {
            self.drafts.browser.remove(&newest.name);
        }
        for found in older {
            if self.drafts.write(
                &self.name(self.drafts.browser.random()),
                found.draft.clone(),
                found.written_at,
                true,
            ) {
                self.drafts.browser.remove(&found.name);
            }
        }
        self.find_offers();
        request
    }

    /// Stores any unsaved text as an offer. False if the fields must stay as they are.
    fn set_aside(&self) -> bool {
        let name = self.name(self.drafts.browser.random());
        let unsaved = self.document.draft().filter(|_| self.document.is_changed());
        // It is marked as open, so that no tab takes it up unasked.
        !self.document.is_saving()
            && unsaved.is_none_or(|draft| self.drafts.write(&name, draft, self.edited_at, true))
    }

    fn find_offers(&mut self) {
        let is_unsaved = self.document.stored.is_none();
        let is_deleted =
            |subject: &str| subject.parse().is_ok_and(|id| !self.own_bots.contains(&id));
        let mut offers = self
            .drafts
            .list(|subject| self.is_this_bot(subject) || (is_unsaved && is_deleted(subject)));
        offers.retain(|found| !found.draft.text.agrees_in_all(&self.document.text));
        self.offers = offers;
    }

    /// Whether the browser now holds all that it must.
    fn keep(&mut self, is_open: bool) -> bool {
        let Some(slot) = self.slot else { return false };
        let name = self.name(slot);
        let browser = &self.drafts.browser;
        match self.document.draft() {
            Some(draft) => {
                self.storage_failed = !self.drafts.write(&name, draft, self.edited_at, is_open);
                browser.write_in_tab(&self.drafts.prefix(&self.subject()), &name);
            }
            None => {
                self.storage_failed = false;
                browser.remove(&name);
            }
        }
        if !self.storage_failed
            && let Some(old) = self.written_as.replace(name.clone()).filter(|old| *old != name)
        {
            browser.remove(&old);
        }
        !self.storage_failed
    }

    fn name(&self, slot: u64) -> String {
        format!("{}{slot}", self.drafts.prefix(&self.subject()))
    }

    fn subject(&self) -> String {
        match &self.document.stored {
            Some(bot) => bot.id.to_string(),
            None if self.is_the_lessons_bot => LESSONS_BOT_KEY.to_owned(),
            None => NEW_BOT.to_owned(),
        }
    }

    /// The lessons' bot may have been saved from another browser since a draft of it was begun here.
    fn is_this_bot(&self, subject: &str) -> bool {
        subject == self.subject() || (self.is_the_lessons_bot && subject == LESSONS_BOT_KEY)
    }

    fn new_creation_key(&self) -> String {
        if self.is_the_lessons_bot {
            return LESSONS_BOT_KEY.to_owned();
        }
        self.drafts.browser.random().to_string()
    }
}
