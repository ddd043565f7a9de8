//! The sample's users.

use std::{collections::BTreeMap, io::Cursor};

use image::{ImageFormat, Rgb, RgbImage};

use super::sample_site::{SampleSite, id_of, text_of};
use crate::support::server::PASSWORD;

/// An admin, who organises the tournaments.
pub const TEACHER: &str = "teacher";
/// Has a nickname, an avatar, a personal token and pins, and few enough games to export.
pub const STUDENT1: &str = "student1";
/// Has changed their password.
pub const STUDENT2: &str = "student2";
/// Owns the bots that fail.
pub const STUDENT3: &str = "Student3";
/// Was added from the command line.
pub const STUDENT4: &str = "学生4";
pub const BANNED: &str = "banned";
pub const DELETED: &str = "deleted";

pub const INVITE_CODE: &str = "Class-2B";
const NEW_PASSWORD: &str = "新的密码 with spaces";

pub struct Accounts {
    pub passwords: BTreeMap<String, String>,
    pub personal_token: String,
    pub session_token: String,
    pub ended_session_token: String,
}

pub fn create(site: &mut SampleSite) -> Accounts {
    let mut passwords = BTreeMap::new();
    for username in [TEACHER, STUDENT1, STUDENT2, STUDENT3] {
        register(site, username);
        passwords.insert(username.to_owned(), PASSWORD.to_owned());
    }
    let generated_password = site.kob(&format!("user add {STUDENT4}"));
    let session = site.server.login(STUDENT4, &generated_password).ok();
    site.remember_session(STUDENT4, &session);
    passwords.insert(STUDENT4.to_owned(), generated_password);
    register(site, BANNED);
    register(site, DELETED);

    site.kob(&format!("user admin {TEACHER}"));
    site.post(TEACHER, "account/update", &[("language", "en")]);
    site.post(STUDENT1, "account/update", &[("nickname", "一号小蛇 🐍"), ("language", "zh")]);
    // A spreadsheet would take it for a formula, so a CSV escapes it.
    site.post(STUDENT2, "account/update", &[("nickname", "=Student \"2\"")]);
    site.user(STUDENT1).upload("/api/account/avatar", &picture()).ok();

    let personal_token = site.post(STUDENT1, "tokens/create", &[("name", "Editor")]);
    let revoked_token = site.post(STUDENT1, "tokens/create", &[("name", "Old laptop")]);
    site.post(STUDENT1, "tokens/revoke", &[("id", &id_of(&revoked_token).to_string())]);

    let ended_session = site.server.login(STUDENT2, PASSWORD).ok();
    let form = [("password", PASSWORD), ("new_password", NEW_PASSWORD)];
    let session = site.post(STUDENT2, "account/password", &form);
    site.remember_session(STUDENT2, &session);
    passwords.insert(STUDENT2.to_owned(), NEW_PASSWORD.to_owned());

    Accounts {
        passwords,
        personal_token: text_of(&personal_token["token"]),
        session_token: text_of(&session["token"]),
        ended_session_token: text_of(&ended_session["token"]),
    }
}

/// Gives the id of the deleted user, who was the last to register.
pub fn ban_one_and_delete_one(site: &SampleSite) -> i64 {
    site.post(
        TEACHER,
        "admin/ban",
        &[("id", &site.user(BANNED).id.to_string()), ("banned", "true")],
    );
    site.post(DELETED, "account/delete", &[("password", PASSWORD)]);
    site.user(DELETED).id
}

pub fn require_an_invite(site: &SampleSite) {
    site.post(TEACHER, "admin/registration", &[("mode", "invite"), ("invite_code", INVITE_CODE)]);
}

fn register(site: &mut SampleSite, username: &'static str) {
    let form = [("username", username), ("password", PASSWORD)];
    let session = site.server.guest().post("/api/account/register", &form).ok();
    site.remember_session(username, &session);
}

fn picture() -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    RgbImage::from_pixel(8, 8, Rgb([40, 160, 90])).write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}
