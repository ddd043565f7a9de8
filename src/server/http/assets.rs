//! The files that the build embedded, under names that change when they do.

use std::{collections::HashMap, sync::LazyLock};

use axum::{
    extract::Path,
    http::{HeaderMap, HeaderValue, header},
    response::{IntoResponse, Response},
};

use crate::{
    protocol::ErrorCode,
    server::{Reply, hex},
};

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/assets"]
struct Embedded;

const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

/// From each hashed name to the file's own.
static FILES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let plain =
        Embedded::iter().filter(|file| ENCODINGS.iter().all(|(_, end)| !file.ends_with(end)));
    plain.map(|file| (hashed(&file), file.into_owned())).collect()
});

fn hashed(file: &str) -> String {
    let hash = Embedded::get(file).map(|file| hex(&file.metadata.sha256_hash()[..8]));
    file.replacen('.', &format!("-{}.", hash.unwrap_or_default()), 1)
}

pub fn url(file: &str) -> String {
    format!("/assets/{}", hashed(file))
}

pub async fn serve(Path(name): Path<String>, request: HeaderMap) -> Reply<Response> {
    let file = FILES.get(&name).ok_or(ErrorCode::NotFound)?;
    let plain = Embedded::get(file).ok_or(ErrorCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, plain.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable".to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
    ];
    let mut accepted = ENCODINGS.into_iter().filter(|(encoding, _)| accepts(&request, encoding));
    let packed = accepted
        .find_map(|(encoding, end)| Some((encoding, Embedded::get(&format!("{file}{end}"))?)));
    Ok(match packed {
        Some((encoding, packed)) => {
            let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static(encoding))];
            (headers, encoding, packed.data).into_response()
        }
        None => (headers, plain.data).into_response(),
    })
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let list = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    list.unwrap_or_default().split(',').any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        name.trim().eq_ignore_ascii_case(encoding) && weight != Some(0.0)
    })
}
