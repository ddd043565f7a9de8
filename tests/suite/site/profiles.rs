//! Rankings of players, and what a user may change about their account.

use std::io::{Cursor, Write};

use flate2::{Compression, Crc, write::ZlibEncoder};
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use serde_json::json;

use crate::support::server::{PASSWORD, Server};

#[test]
fn tied_players_keep_their_order_and_their_rank_in_a_search() {
    let server = Server::start(&[]);
    let users: Vec<_> = (1..=23).map(|number| server.user(&format!("user {number}"))).collect();
    let all = users[0].all("/api/rankings/players?");
    assert!(all.iter().zip(1..).all(|(row, place)| row["id"] == place
        && row["rank"] == place
        && row["provisional"] == true));

    users[21].post("/api/account/update", &[("nickname", " 蛇王 🐍 ")]).ok();
    let found = users[0].get("/api/rankings/players?search=%E7%8E%8B").ok();
    assert_eq!(
        json!([found["total"], found["items"][0]["rank"], found["items"][0]["nickname"]]),
        json!([1, 22, "蛇王 🐍"])
    );
    assert_eq!(
        [19, 20].map(|user| users[user].get("/api/rankings/players?mine=true").ok()["page"].take()),
        [1, 2]
    );
    assert_eq!(users[0].get("/api/players/get?id=22").ok()["rank"], 22);
    for path in
        ["players/get?id=1", "rankings/bots", "bots/profile?id=house:king", "tournaments/get?id=1"]
    {
        server.guest().get(&format!("/api/{path}")).refused(401, "sign_in_required");
    }
}

#[test]
fn a_nickname_and_a_language_are_checked_and_kept() {
    let server = Server::start(&[]);
    let user = server.user("user");
    let update = |field, value: &str| user.post("/api/account/update", &[(field, value)]);
    for blank in ["", " ", "\u{3164}", "\u{200b}", &"a".repeat(33)] {
        update("nickname", blank).refused(400, "nickname_length");
    }
    update("nickname", "a\u{202e}b").refused(400, "control_characters");
    update("language", "fr").refused(400, "bad_request");
    update("language", "zh").ok();
    let changed = update("nickname", "<b>").ok();
    assert_eq!(
        json!([changed["username"], changed["nickname"], changed["language"]]),
        json!(["user", "<b>", "zh"])
    );
    assert!(!user.get("/players/1").text.contains("><b><"));
}

#[test]
fn a_new_password_signs_other_devices_out() {
    let server = Server::start(&[]);
    let user = server.user("user");
    let socket = user.socket();
    socket.send(json!({ "type": "ping" }));
    socket.until("pong");
    let change =
        |old, new| user.post("/api/account/password", &[("password", old), ("new_password", new)]);
    change("a guess", "a new password").refused(403, "not_your_password");
    change(PASSWORD, "short").refused(400, "password_length");
    let token = change(PASSWORD, "a new password").ok()["token"].take();

    socket.closed();
    user.get("/api/account/me").refused(401, "sign_in_required");
    server
        .guest()
        .with("authorization", &format!("Bearer {}", token.as_str().unwrap()))
        .get("/api/account/me")
        .ok();
    let login = |password| {
        server.guest().post("/api/account/login", &[("username", "user"), ("password", password)])
    };
    login(PASSWORD).refused(401, "wrong_password");
    login("a new password").ok();
}

/// Red on the left, and blue on the right.
fn two_halves() -> RgbImage {
    RgbImage::from_fn(400, 300, |x, _| Rgb(if x < 200 { [255, 0, 0] } else { [0, 0, 255] }))
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    two_halves().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn an_avatar_is_made_small_and_upright() {
    let server = Server::start(&[]);
    let user = server.user("user");
    let picture = || user.get("/api/account/avatar?id=1");
    let is_red = |x, y| {
        let small = image::load_from_memory_with_format(&picture().bytes, ImageFormat::Png)
            .unwrap()
            .into_rgb8();
        assert_eq!(small.dimensions(), (192, 192));
        small[(x, y)][0] > 200
    };
    let pattern = picture();
    assert_eq!(pattern.header("content-type"), "image/svg+xml");
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        user.upload("/api/account/avatar", &encoded(format)).ok();
        assert_eq!([is_red(10, 180), is_red(180, 10)], [true, false]);
    }

    // One Exif field: turn it a quarter clockwise, as a phone that was held upright says.
    let mut sideways = Vec::new();
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut encoder = JpegEncoder::new(&mut sideways);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    two_halves().write_with_encoder(encoder).unwrap();
    user.upload("/api/account/avatar", &sideways).ok();
    assert_eq!([is_red(10, 180), is_red(180, 10)], [false, true]);

    assert_eq!(
        user.with("if-none-match", picture().header("etag")).get("/api/account/avatar?id=1").status,
        304
    );
    assert_eq!(server.guest().get("/api/account/avatar?id=1").text, pattern.text);
    user.post("/api/account/remove_avatar", &[]).ok();
    assert_eq!(picture().text, pattern.text);
}

#[test]
fn what_is_no_picture_or_too_large_a_one_is_refused() {
    let server = Server::start(&[]);
    let user = server.user("user");
    let png = encoded(ImageFormat::Png);
    let upload = |file: &[u8]| user.upload("/api/account/avatar", file);
    server.guest().upload("/api/account/avatar", b"").refused(401, "sign_in_required");
    for file in [&b""[..], b"<svg/>", b"GIF89a", &png[..png.len() / 2]] {
        upload(file).refused(400, "bad_image");
    }
    upload(&vec![0; (5 << 20) + 1]).refused(413, "image_too_large");

    let mut vast = encoded(ImageFormat::Jpeg);
    let size = vast.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    vast[size..size + 4].copy_from_slice(&[5000u16.to_be_bytes(), 8001u16.to_be_bytes()].concat());
    upload(&vast).refused(413, "image_too_large");
}

/// A black PNG of 40 megapixels.
fn largest_png(colour_type: u8, bits: u8, bytes_a_pixel: usize) -> Vec<u8> {
    let mut pixels = ZlibEncoder::new(Vec::new(), Compression::fast());
    let row = vec![0; 1 + 8000 * bytes_a_pixel];
    (0..5000).for_each(|_| pixels.write_all(&row).unwrap());
    let header =
        [&8000u32.to_be_bytes()[..], &5000u32.to_be_bytes(), &[bits, colour_type, 0, 0, 0]];
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in
        [(b"IHDR", header.concat()), (b"IDAT", pixels.finish().unwrap()), (b"IEND", vec![])]
    {
        let mut check = Crc::new();
        let chunk = [&name[..], &data].concat();
        check.update(&chunk);
        png.extend(
            [&(data.len() as u32).to_be_bytes()[..], &chunk, &check.sum().to_be_bytes()].concat(),
        );
    }
    png
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_that_would_take_too_much_memory_is_refused() {
    const WITH_ALPHA: u8 = 6;
    let server = Server::start(&[]);
    let user = server.user("user");
    user.upload("/api/account/avatar", &largest_png(WITH_ALPHA, 16, 8))
        .refused(413, "image_too_large");
    user.upload("/api/account/avatar", &encoded(ImageFormat::Png)).ok();
}

#[test]
fn a_search_takes_its_text_literally_and_follows_a_change_of_nickname() {
    let server = Server::start(&[]);
    let user = server.user("first");
    let _other = server.user("second");
    let found =
        |text| user.get(&format!("/api/rankings/players?search={text}")).ok()["total"].take();
    assert_eq!(found("IRS"), 1);
    user.post("/api/account/update", &[("nickname", "贪吃蛇 \"a*\" OR 5%")]).ok();
    for text in ["%E8%B4%AA%E5%90%83%E8%9B%87", "%E8%9B%87", "%22a*%22+or", "+5%25"] {
        assert_eq!(found(text), 1, "{text}");
    }
    for text in ["irs", "sec*", "s_c", "sec+OR+ond", "%22%22%22"] {
        assert_eq!(found(text), 0, "{text}");
    }
}

#[test]
fn every_search_ignores_the_case_of_any_letter() {
    let server = Server::start(&[]);
    let [admin, owner] = [server.admin("admin"), server.user("ÖDÖN")];
    let bot = owner
        .post(
            "/api/bots/create",
            &[("title", "ИВАН [a*b?] (c.d)"), ("code", crate::support::server::STEADY)],
        )
        .ok()["id"]
        .to_string();
    owner.post("/api/ladder/enter", &[("bot", &bot)]).ok();
    let found = |list: &str, search: &str| {
        let escaped: String = search.bytes().map(|byte| format!("%{byte:02X}")).collect();
        admin.get(&format!("/api/{list}?search={escaped}")).ok()["total"].as_u64().unwrap()
    };
    for list in ["rankings/players", "rankings/bots", "bots/partners", "admin/users"] {
        assert_eq!(["ödön", "öd", "odon"].map(|search| found(list, search)), [1, 1, 0], "{list}");
    }
    for list in ["rankings/bots", "bots/partners"] {
        let searches = ["ив", "[A*B?]", "(C.D)", "и*н", "ив.н", "ива?", "\\"];
        assert_eq!(searches.map(|search| found(list, search)), [1, 1, 1, 0, 0, 0, 0], "{list}");
    }
    assert_eq!(admin.get("/api/games/list?username=%C3%B6d").ok()["total"], 0);
}

#[test]
fn a_rating_is_provisional_again_after_a_year_away() {
    let server = Server::start(&[]);
    let user = server.user("away");
    let is_provisional_after = |days: i64| {
        let then = super::tournaments::from_now(-days * 86_400);
        server.execute_sql(&format!("UPDATE users SET deviation = 60, rated_at = '{then}'"));
        user.get(&format!("/api/players/get?id={}", user.id)).ok()["provisional"].clone()
    };
    assert_eq!([30, 365].map(is_provisional_after), [false, true]);
}
