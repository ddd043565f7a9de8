/// Such as `12 KiB` or `3.4 MiB`. The units are the same in both languages.
pub fn size(bytes: u64) -> String {
    let kib = bytes.div_ceil(1024);
    let tenths_of_mib = kib * 10 / 1024;
    match tenths_of_mib {
        ..10 => format!("{kib} KiB"),
        10..100 => format!("{}.{} MiB", tenths_of_mib / 10, tenths_of_mib % 10),
        _ => format!("{} MiB", tenths_of_mib / 10),
    }
}
