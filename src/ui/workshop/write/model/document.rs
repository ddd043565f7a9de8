//! One tab's text, and how it is saved and merged.
//!
//! Each field is merged on its own, from three texts: this tab's, the server's, and the *base* that
//! this tab's was made from. A save can be repeated safely. Creating carries a key, so it makes one
//! bot, and updating names a revision, so it applies at most once.

use kob_protocol::{Bot, BotId, ErrorCode};

use super::{BotFields, Field, drafts::Draft};

/// If an older one turns out to have arrived, it shows as a conflict.
const UNCONFIRMED_KEPT: usize = 3;

#[derive(Clone, Debug)]
pub enum Event {
    Typed(BotFields),
    /// Text from somewhere else, which [`Event::Undo`] takes back.
    Replace(BotFields),
    Undo,
    Discard,
    Save,
    /// Makes this code the latest version. Unsaved code becomes a version first.
    Restore(String),
    KeepMine,
    TakeTheirs,
    /// After the bot was deleted. This is the new one's creation key.
    SaveAsNew(String),
    /// The outcome of the last [`Request`].
    Answered(Result<Bot, ErrorCode>),
    /// The bot, as some other reply showed it.
    Refreshed(Bot),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Create { key: String, text: BotFields },
    Update { id: BotId, version: i32, revision: i64, text: BotFields },
    Fetch(BotId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Idle,
    /// An earlier visit's draft is in the fields.
    Restored,
    /// Other text was put in place of this.
    Replaced(BotFields),
    Refused(ErrorCode),
    Deleted,
}

pub struct Document {
    pub text: BotFields,
    /// The newest that this tab has seen. `None` until the first save.
    pub stored: Option<Bot>,
    pub status: Status,
    pub(super) creation_key: String,
    /// It differs from `stored` only in fields that are in conflict.
    base: BotFields,
    /// Saves that may yet turn out to have arrived. The server's text is no stranger's if it is one of these.
    unconfirmed: Vec<BotFields>,
    /// The revision that those were sent for.
    revision: Option<i64>,
    in_flight: Option<Request>,
    is_save_queued: bool,
    code_to_restore: Option<String>,
}

impl Document {
    pub(super) fn new(stored: Option<Bot>, starter: BotFields) -> Self {
        let text = stored.as_ref().map_or(starter, BotFields::of);
        Self {
            base: text.clone(),
            text,
            revision: stored.as_ref().map(|bot| bot.revision),
            stored,
            status: Status::Idle,
            creation_key: String::new(),
            unconfirmed: Vec::new(),
            in_flight: None,
            is_save_queued: false,
            code_to_restore: None,
        }
    }

    pub fn is_changed(&self) -> bool {
        !self.text.agrees_in_all(&self.base)
    }

    pub fn has_unsaved_code(&self) -> bool {
        !self.text.agrees(&self.base, Field::Code)
    }

    pub fn is_saving(&self) -> bool {
        self.in_flight.is_some()
    }

    /// The fields that were changed both here and elsewhere.
    pub fn conflicts(&self) -> Vec<Field> {
        let Some(theirs) = self.stored.as_ref().map(BotFields::of) else { return Vec::new() };
        Field::ALL.into_iter().filter(|&field| !self.base.agrees(&theirs, field)).collect()
    }

    pub(super) fn apply(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Typed(text) => {
                self.text = text;
                if matches!(self.status, Status::Restored | Status::Replaced(_)) {
                    self.status = Status::Idle;
                }
                for field in self.conflicts() {
                    if self.text.agrees(&self.theirs(), field) {
                        self.base[field] = self.text[field].clone();
                    }
                }
            }
            Event::Replace(text) => self.replace(text),
            Event::Undo => {
                if let Status::Replaced(old) = &self.status {
                    self.text = old.clone();
                    self.status = Status::Idle;
                }
            }
            Event::Discard => {
                self.base = self.theirs();
                self.replace(self.base.clone());
            }
            Event::TakeTheirs => {
                let mut text = self.text.clone();
                let theirs = self.theirs();
                for field in self.conflicts() {
                    text[field] = theirs[field].clone();
                }
                self.base = theirs;
                self.replace(text);
            }
            Event::KeepMine => {
                self.base = self.theirs();
                return self.save();
            }
            Event::Save => return self.save(),
            Event::Restore(code) if self.is_changed() || self.is_saving() => {
                self.code_to_restore = Some(code).filter(|_| self.conflicts().is_empty());
                return self.save();
            }
            Event::Restore(code) => {
                self.text.code = code;
                return self.save();
            }
            Event::SaveAsNew(creation_key) if self.status == Status::Deleted => {
                let text = std::mem::take(&mut self.text);
                *self = Self { text, creation_key, ..Self::new(None, BotFields::default()) };
                return self.save();
            }
            Event::Answered(outcome) => return self.answered(outcome),
            Event::Refreshed(bot) if !self.is_saving() => self.merge_newer(bot),
            Event::Refreshed(_) | Event::SaveAsNew(_) => {}
        }
        None
    }

    fn theirs(&self) -> BotFields {
        self.stored.as_ref().map_or_else(|| self.base.clone(), BotFields::of)
    }

    fn replace(&mut self, text: BotFields) {
        if text != self.text {
            self.status = Status::Replaced(std::mem::replace(&mut self.text, text));
        }
    }

    fn save(&mut self) -> Option<Request> {
        if self.is_saving() {
            self.is_save_queued = true;
            return None;
        }
        if !self.conflicts().is_empty() {
            self.code_to_restore = None;
            return None;
        }
        let text = self.text.clone();
        self.unconfirmed.retain(|sent| *sent != text);
        self.unconfirmed.insert(0, text.clone());
        self.unconfirmed.truncate(UNCONFIRMED_KEPT);
        self.status = Status::Idle;
        self.send(match &self.stored {
            Some(bot) => {
                Request::Update { id: bot.id, version: bot.version, revision: bot.revision, text }
            }
            None => Request::Create { key: self.creation_key.clone(), text },
        })
    }

    fn send(&mut self, request: Request) -> Option<Request> {
        self.in_flight = Some(request.clone());
        Some(request)
    }

    fn answered(&mut self, outcome: Result<Bot, ErrorCode>) -> Option<Request> {
        let request = self.in_flight.take()?;
        let was_queued = std::mem::take(&mut self.is_save_queued);
        let bot = match (outcome, &request) {
            (Ok(bot), _) => bot,
            (Err(ErrorCode::StaleVersion), Request::Update { id, .. }) => {
                return self.send(Request::Fetch(*id));
            }
            (Err(code), _) => {
                // After a refusal, as opposed to a failure, the save cannot turn up later.
                if (400..500).contains(&code.status())
                    && let Request::Create { text, .. } | Request::Update { text, .. } = &request
                {
                    self.unconfirmed.retain(|sent| sent != text);
                }
                let is_gone = code == ErrorCode::NotFound && self.stored.is_some();
                self.status = if is_gone { Status::Deleted } else { Status::Refused(code) };
                self.code_to_restore = None;
                return None;
            }
        };
        let is_stored = match &request {
            Request::Update { .. } => true,
            // The key may have been used before.
            Request::Create { text, .. } => text.agrees_in_all(&BotFields::of(&bot)),
            Request::Fetch(_) => false,
        };
        self.merge_newer(bot);
        if !self.is_changed() {
            let code = self.code_to_restore.take()?;
            return self.apply(Event::Restore(code));
        }
        let wants_more = was_queued || !is_stored || self.code_to_restore.is_some();
        if wants_more { self.save() } else { None }
    }

    fn merge_newer(&mut self, bot: Bot) {
        // Replies can overtake each other.
        if self
            .stored
            .as_ref()
            .is_none_or(|known| known.id == bot.id && known.revision <= bot.revision)
        {
            self.stored = Some(bot);
            self.merge();
        }
    }

    fn merge(&mut self) {
        let Some(bot) = &self.stored else { return };
        let theirs = BotFields::of(bot);
        for field in Field::ALL {
            let mine = || self.unconfirmed.iter().chain([&self.text]);
            if mine().any(|text| text.agrees(&theirs, field)) {
                self.base[field] = theirs[field].clone();
            } else if mine().all(|text| text.agrees(&self.base, field)) {
                self.text[field] = theirs[field].clone();
                self.base[field] = theirs[field].clone();
                // Undo would bring back the old text of this field too.
                if let Status::Replaced(old) = &mut self.status {
                    old[field] = theirs[field].clone();
                }
            }
        }
        // The server will now refuse whatever was sent for an older revision.
        if self.revision != Some(bot.revision) {
            self.revision = Some(bot.revision);
            self.unconfirmed.clear();
        }
    }

    /// What the browser must keep. `None` if the server has it all.
    pub(super) fn draft(&self) -> Option<Draft> {
        (self.is_changed() || !self.unconfirmed.is_empty()).then(|| Draft {
            text: self.text.clone(),
            base: Some(self.base.clone()),
            base_version: self.stored.as_ref().map_or(0, |bot| bot.version),
            creation_key: Some(self.creation_key.clone()),
            unconfirmed: self.unconfirmed.clone(),
            revision: self.revision,
        })
    }

    /// Goes on from a draft of this bot.
    pub(super) fn resume(&mut self, draft: Draft) -> Option<Request> {
        self.base = match (draft.base, &self.stored) {
            (Some(base), _) => base,
            (None, None) => self.base.clone(),
            // An early draft names only its version, and that does not cover the other fields.
            (None, Some(bot)) if bot.version == draft.base_version => {
                BotFields { code: BotFields::of(bot).code, ..BotFields::default() }
            }
            (None, Some(_)) => BotFields::default(),
        };
        self.text = draft.text;
        self.unconfirmed = draft.unconfirmed;
        self.revision = draft.revision;
        self.status = Status::Idle;
        self.merge();
        if self.is_changed() {
            self.status = Status::Restored;
        }
        if self.stored.is_some() {
            return None;
        }
        self.creation_key = draft.creation_key.unwrap_or_else(|| self.creation_key.clone());
        // Only repeating a first save can show whether it made a bot.
        if self.unconfirmed.is_empty() { None } else { self.save() }
    }
}
