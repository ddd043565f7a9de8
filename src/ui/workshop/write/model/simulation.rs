//! Two tabs edit the lessons' bot through reloads, crashes, lost and late requests, deletions and
//! signing in. Each edit types a new word, and every word must stay somewhere until a person chooses
//! to be rid of it.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use kob_protocol::{Bot, BotId, ErrorCode, SealKey, Timestamp, UserId, Workbench};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const USER: UserId = UserId(7);
const KEY: SealKey = SealKey([7; 32]);

type Storage = Rc<RefCell<BTreeMap<String, String>>>;

#[derive(Clone, Default)]
struct FakeBrowser {
    shared: Storage,
    of_the_tab: Storage,
    counter: Rc<Cell<u64>>,
}

impl Browser for FakeBrowser {
    fn names(&self) -> Vec<String> {
        self.shared.borrow().keys().cloned().collect()
    }
    fn read(&self, name: &str) -> Option<String> {
        self.shared.borrow().get(name).cloned()
    }
    fn write(&self, name: &str, value: &str) -> bool {
        self.shared.borrow_mut().insert(name.to_owned(), value.to_owned());
        true
    }
    fn remove(&self, name: &str) {
        self.shared.borrow_mut().remove(name);
    }
    fn read_in_tab(&self, name: &str) -> Option<String> {
        self.of_the_tab.borrow().get(name).cloned()
    }
    fn write_in_tab(&self, name: &str, value: &str) {
        self.of_the_tab.borrow_mut().insert(name.to_owned(), value.to_owned());
    }
    fn random(&self) -> u64 {
        self.counter.replace(self.counter.get() + 1)
    }
    fn now(&self) -> f64 {
        self.random() as f64
    }
}

/// It has the rules of `bots/create` and `bots/update`, which the API's tests check.
#[derive(Default)]
struct FakeServer {
    bot: Option<Bot>,
    versions: Vec<String>,
    bots_made: i64,
    words_seen: BTreeSet<String>,
}

impl FakeServer {
    fn answer(&mut self, request: &Request) -> Result<Bot, ErrorCode> {
        match (request, &mut self.bot) {
            (Request::Create { text, .. }, None) => {
                self.bots_made += 1;
                self.words_seen.extend(words(text));
                self.versions.push(text.code.clone());
                Ok(self.bot.insert(bot(BotId(self.bots_made), text)).clone())
            }
            (Request::Create { .. }, Some(bot)) => Ok(bot.clone()),
            (Request::Fetch(id), Some(bot)) if bot.id == *id => Ok(bot.clone()),
            (Request::Update { id, revision, text, .. }, Some(old)) if old.id == *id => {
                if old.revision != *revision {
                    return Err(ErrorCode::StaleVersion);
                }
                self.versions.push(text.code.clone());
                self.words_seen.extend(words(text));
                let version = old.version + i32::from(old.code != text.code);
                *old = Bot { version, revision: revision + 1, ..bot(*id, text) };
                Ok(old.clone())
            }
            _ => Err(ErrorCode::NotFound),
        }
    }
}

fn bot(id: BotId, text: &BotFields) -> Bot {
    Bot {
        kind: Default::default(),
        online: false,
        id,
        title: text.title.clone(),
        description: text.description.clone(),
        code: text.code.clone(),
        version: 1,
        created_at: Timestamp(String::new()),
        updated_at: Timestamp(String::new()),
        compile_error: None,
        owner: USER,
        shared: false,
        ladder_version: None,
        paused: false,
        paused_for_forfeits: false,
        oldest_version: 1,
        revision: 0,
    }
}

fn words(text: &BotFields) -> [String; 3] {
    Field::ALL.map(|field| text[field].clone())
}

struct Tab {
    browser: FakeBrowser,
    session: Session<FakeBrowser>,
    is_signed_in: bool,
    request: Option<Request>,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Type(Field),
    Save,
    Deliver,
    LoseReply,
    /// The tab gives up, and the request is still on its way.
    Delay,
    ArriveLate,
    Refuse,
    Refresh,
    Reload,
    Crash,
    CloseAndOpenAnother,
    SignIn,
    KeepMine,
    TakeTheirs,
    TakeOffer,
    Delete,
    SaveAsNew,
    Discard,
    ReplaceAndUndo,
    Restore,
}

struct World {
    server: FakeServer,
    tabs: Vec<Tab>,
    late: Vec<Request>,
    is_signed_in: bool,
    /// The words that nobody has chosen to be rid of.
    owed: BTreeSet<String>,
}

impl World {
    fn new(is_signed_in: bool) -> Self {
        let mut world = Self {
            server: FakeServer::default(),
            tabs: Vec::new(),
            late: Vec::new(),
            is_signed_in,
            owed: BTreeSet::new(),
        };
        let first = FakeBrowser::default();
        let second = FakeBrowser { of_the_tab: Storage::default(), ..first.clone() };
        world.tabs = vec![world.open(first), world.open(second)];
        world
    }

    fn open(&self, browser: FakeBrowser) -> Tab {
        let is_signed_in = self.is_signed_in;
        let key = if is_signed_in { KEY } else { Workbench::GUEST_KEY };
        let stored = self.server.bot.clone();
        let opening = Opening {
            own_bots: stored.iter().map(|bot| bot.id).collect(),
            stored,
            starter: BotFields {
                title: "My bot".into(),
                description: String::new(),
                code: "UP".into(),
            },
            is_the_lessons_bot: true,
        };
        let mut session =
            Session::new(Drafts::new(browser.clone(), is_signed_in.then_some(USER), key), opening);
        let request = session.open(session.document.text.clone());
        Tab { browser, session, is_signed_in, request }
    }

    fn act(&mut self, index: usize, action: Action) {
        let tab = &mut self.tabs[index];
        let document = &tab.session.document;
        let mut text = document.text.clone();
        let event = match action {
            Action::Type(field) => {
                // A guest is shown only the code.
                let field = if tab.is_signed_in { field } else { Field::Code };
                self.owed.remove(&text[field]);
                text[field] = format!("word {}", tab.browser.random());
                self.owed.insert(text[field].clone());
                Event::Typed(text)
            }
            Action::Save if tab.is_signed_in => Event::Save,
            Action::Restore if tab.is_signed_in && document.stored.is_some() => {
                Event::Restore("old".into())
            }
            Action::Refuse if tab.request.take().is_some() => {
                Event::Answered(Err(ErrorCode::TooFast))
            }
            Action::Discard if document.status == Status::Restored => {
                let stored = document.stored.as_ref().map(BotFields::of).unwrap_or_default();
                for field in Field::ALL.into_iter().filter(|&field| text[field] != stored[field]) {
                    self.owed.remove(&text[field]);
                }
                Event::Discard
            }
            Action::ReplaceAndUndo => {
                tab.session.apply(Event::Replace(BotFields { code: "solution".into(), ..text }));
                Event::Undo
            }
            Action::Deliver | Action::LoseReply | Action::Delay => {
                let Some(request) = tab.request.take() else { return };
                match action {
                    Action::Deliver => return self.tell(index, None, Some(request)),
                    Action::LoseReply => _ = self.server.answer(&request),
                    _ => self.late.push(request),
                }
                Event::Answered(Err(ErrorCode::Offline))
            }
            Action::ArriveLate => {
                if let Some(request) = self.late.pop() {
                    _ = self.server.answer(&request);
                }
                return;
            }
            Action::Refresh => match (&document.stored, &self.server.bot) {
                (Some(_), Some(bot)) => Event::Refreshed(bot.clone()),
                _ => return,
            },
            Action::KeepMine | Action::TakeTheirs if !document.conflicts().is_empty() => {
                let theirs = BotFields::of(document.stored.as_ref().unwrap());
                let keeps_mine = matches!(action, Action::KeepMine);
                for field in document.conflicts() {
                    self.owed.remove(&if keeps_mine { &theirs } else { &text }[field]);
                }
                if keeps_mine { Event::KeepMine } else { Event::TakeTheirs }
            }
            Action::TakeOffer => {
                let Some(offer) = tab.session.offers.first().cloned() else { return };
                let request = tab.session.take_offer(&offer.name);
                tab.request = request.or(tab.request.take());
                return;
            }
            Action::SaveAsNew => {
                tab.request = tab.session.save_as_new().or(tab.request.take());
                return;
            }
            Action::Delete => return self.delete(),
            Action::Reload | Action::Crash | Action::CloseAndOpenAnother | Action::SignIn => {
                return self.reopen(index, action);
            }
            _ => return,
        };
        self.tell(index, Some(event), None);
    }

    /// Gives a tab an event, or the server's answer to a request.
    fn tell(&mut self, index: usize, event: Option<Event>, request: Option<Request>) {
        let event = event.unwrap_or_else(|| Event::Answered(self.server.answer(&request.unwrap())));
        let tab = &mut self.tabs[index];
        if let Some(request) = tab.session.apply(event) {
            assert_eq!(tab.request.replace(request), None, "two requests at once");
        }
    }

    fn reopen(&mut self, index: usize, action: Action) {
        let tab = &mut self.tabs[index];
        let brings_the_bot = matches!(action, Action::SignIn) && !tab.is_signed_in;
        if !matches!(action, Action::Crash) {
            tab.session.close();
        }
        if matches!(action, Action::CloseAndOpenAnother) {
            tab.browser.of_the_tab.take();
        }
        self.late.extend(tab.request.take());
        self.is_signed_in |= brings_the_bot;
        let mut tab = self.open(self.tabs[index].browser.clone());
        if brings_the_bot {
            tab.request = tab.session.adopt_guests_drafts().or(tab.request);
        }
        self.tabs[index] = tab;
    }

    fn delete(&mut self) {
        let Some(bot) = self.server.bot.take() else { return };
        for word in self.server.versions.drain(..).chain(words(&BotFields::of(&bot))) {
            self.owed.remove(&word);
        }
    }

    /// The words in a tab that the server has never had.
    fn unsaved_words(&self, index: usize) -> BTreeSet<String> {
        let words = words(&self.tabs[index].session.document.text).into_iter();
        words
            .filter(|word| self.owed.contains(word) && !self.server.words_seen.contains(word))
            .collect()
    }

    /// Acts, and checks that the fields keep their unsaved words unless the action is a choice.
    fn act_without_replacing(&mut self, index: usize, action: Action) {
        use Action::*;
        let tab = &self.tabs[index];
        // Otherwise a reload opens another person's workshop, or another bot's.
        let reopens_the_same = tab.is_signed_in == self.is_signed_in
            && tab
                .session
                .document
                .stored
                .as_ref()
                .is_none_or(|bot| Some(bot.id) == self.server.bot.as_ref().map(|bot| bot.id));
        let must_keep = match action {
            Type(_) | TakeTheirs | TakeOffer | Discard | SignIn | Crash | CloseAndOpenAnother => {
                false
            }
            Reload => reopens_the_same,
            _ => true,
        };
        let before = self.unsaved_words(index);
        self.act(index, action);
        let shown = words(&self.tabs[index].session.document.text);
        let mut replaced = before
            .iter()
            .filter(|word| !shown.contains(word) && !self.server.words_seen.contains(*word));
        assert_eq!(replaced.next().filter(|_| must_keep), None);
    }

    /// Tabs are left out, since either may crash at any moment.
    fn assert_nothing_is_lost(&self) {
        let browser = &self.tabs[0].browser;
        let mut drafts = Drafts::new(browser.clone(), Some(USER), KEY).list(|_| true);
        drafts.extend(Drafts::of_the_guest(browser.clone()).list(|_| true));
        let texts = drafts.into_iter().map(|found| found.draft.text);
        let texts = texts.chain(self.server.bot.iter().map(BotFields::of));
        let kept: BTreeSet<_> =
            texts.flat_map(|text| words(&text)).chain(self.server.versions.clone()).collect();
        assert_eq!(self.owed.difference(&kept).next(), None);
    }

    /// With a working network, a save ends, and the server then has the tab's text.
    fn assert_a_save_gets_through(&mut self, index: usize) {
        self.act(index, Action::SignIn);
        for _ in 0..3 {
            for action in [Action::KeepMine, Action::SaveAsNew, Action::Save] {
                self.act(index, action);
                (0..6).for_each(|_| self.act(index, Action::Deliver));
                assert_eq!(self.tabs[index].request, None, "the requests never end");
            }
        }
        let document = &self.tabs[index].session.document;
        assert_eq!(Some(document.text.clone()), self.server.bot.as_ref().map(BotFields::of));
        assert!(!document.is_changed() && document.conflicts().is_empty());
    }
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    let usual = [Type(Field::Title), Type(Field::Description), Type(Field::Code), Save, Deliver];
    let rare = [
        LoseReply,
        Delay,
        ArriveLate,
        Refresh,
        Reload,
        Crash,
        CloseAndOpenAnother,
        SignIn,
        KeepMine,
        TakeTheirs,
        TakeOffer,
        Delete,
        SaveAsNew,
        Refuse,
        Discard,
        ReplaceAndUndo,
        Restore,
    ];
    prop::sample::select([&usual[..], &usual, &[Save, Deliver], &rare].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_typed_text_vanishes_unless_someone_chooses_that(
        is_signed_in: bool,
        actions in prop::collection::vec((0..2usize, action()), 0..60),
    ) {
        let mut world = World::new(is_signed_in);
        for (tab, action) in actions {
            world.act_without_replacing(tab, action);
            world.assert_nothing_is_lost();
        }
        for tab in 0..2 {
            world.assert_a_save_gets_through(tab);
            world.assert_nothing_is_lost();
        }
    }
}

#[test]
fn changes_to_different_fields_merge_and_a_lost_reply_is_no_conflict() {
    use Action::*;
    let mut world = World::new(true);
    let steps = [
        (0, Save),
        (0, Deliver),
        (1, Reload),
        (0, Type(Field::Code)),
        (0, Save),
        (0, LoseReply),
        (0, Type(Field::Code)),
        (1, Type(Field::Title)),
        (1, Save),
        (1, Deliver),
        (1, Deliver),
        (1, Deliver),
        (0, Reload),
        (0, Save),
        (0, Deliver),
    ];
    for (tab, action) in steps {
        world.act(tab, action);
        assert_eq!(world.tabs[tab].session.document.conflicts(), []);
    }
    let stored = world.server.bot.unwrap();
    assert_eq!(world.owed, BTreeSet::from([stored.title, stored.code]));
}

#[test]
fn a_guests_newest_text_wins_whichever_tab_closes_last() {
    let mut world = World::new(false);
    world.act(0, Action::Type(Field::Code));
    world.act(1, Action::Type(Field::Code));
    let newest = world.tabs[1].session.document.text.clone();
    world.tabs[1].session.close();
    world.act(0, Action::CloseAndOpenAnother);
    assert_eq!(world.tabs[0].session.document.text, newest);
}

#[test]
fn a_first_save_that_was_refused_is_not_made_later_unasked() {
    let mut world = World::new(true);
    for action in [Action::Type(Field::Code), Action::Save, Action::Refuse, Action::Reload] {
        world.act(0, action);
    }
    assert_eq!(world.tabs[0].request, None);
}

#[test]
fn a_draft_in_the_first_releases_format_opens() {
    let first_release = |base_version| {
        let mut world = World::new(true);
        world.act(0, Action::Save);
        world.act(0, Action::Deliver);
        let json = format!(
            r#"{{"text":{{"title":"My bot","description":"","code":"LEFT"}},"base_version":{base_version},"written_at":1.0}}"#
        );
        world.tabs[0].browser.write("draft/7/1/123", &KEY.seal([0; 24], &json).unwrap());
        world.act(0, Action::Reload);
        let document = &world.tabs[0].session.document;
        (document.text.code.clone(), document.conflicts())
    };
    assert_eq!(first_release(1), ("LEFT".to_owned(), vec![]));
    assert_eq!(first_release(0), ("LEFT".to_owned(), vec![Field::Code]));
}
