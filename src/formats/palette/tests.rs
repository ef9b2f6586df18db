//! Each format, in files that are made here.

use super::*;

const PAIR: [Rgb; 2] = [Rgb(255, 0, 16), Rgb(1, 2, 3)];

#[test]
fn listings_are_read_however_they_were_saved() {
    for listing in [
        "JASC-PAL\n0100\n2\n255 0 16\n1 2 3\n",
        "\u{FEFF}jasc-pal \r\n0100\r\n2\r\n\r\n255\t0\t16 255\r\n1 2 3",
        "GIMP Palette\nName: Two\nColumns: 4\n# note\n255   0  16\tRed 1\n  1 2 3 Untitled\n",
        "ff0010\n#010203\n",
        "# mine\n0xFF0010\n01020380\n",
        "; paint.net Palette File\nFFFF0010\nFF010203\n",
        "FFFF0010\nFF010203\n",
        "#ff0010, #010203\n",
        "ff0010\t010203",
        "FFFF0010;FF010203;",
        "[\"#ff0010\",\"#010203\"]",
        "[\n  0xff0010,\n  0x010203\n]",
        "#ff0010 facade, #010203 night # was #010204",
        "ff0010 ; not 123456\n010203 // nor 654321",
    ] {
        assert_eq!(parse(listing.as_bytes(), "").unwrap(), PAIR, "{listing}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    let error = |listing: &str| parse(listing.as_bytes(), "").unwrap_err().to_string();
    assert_eq!(error("GIMP Palette\n1 2 3\n1 256 3"), "line 3: `1 256 3` is not three numbers from 0 to 255");
    assert_eq!(error("ff0010\nff001g"), "line 2: `ff001g` is not a colour such as 1a2b3c");
    assert_eq!(error("ff0010\n#ff001g, #010203"), "line 2: `#ff001g` is not a colour such as 1a2b3c");
    assert_eq!(error("#ff0010 #f00 #010203"), "line 1: `#f00` is not a colour such as 1a2b3c");
    assert_eq!(error("ff0010, 01020, 010203"), "line 1: `01020` is not a colour such as 1a2b3c");
    assert_eq!(error("JASC-PAL\n0100\n3\n1 2 3"), "damaged palette: it promises 3 colours and has 1");
}

#[test]
fn six_bit_tables_are_widened_unless_they_are_adobe_s() {
    assert_eq!(parse(&[63; 768], "pal").unwrap(), [Rgb::WHITE; 256]);
    assert_eq!(parse(&[63; 768], "ACT").unwrap(), [Rgb(63, 63, 63); 256]);
}

#[test]
fn a_table_that_starts_like_a_picture_is_still_a_table() {
    let mut table = [200; 768];
    table[..2].copy_from_slice(b"BM");
    assert_eq!(parse(&table, "pal").unwrap()[0], Rgb(b'B', b'M', 200));
}

#[test]
fn binary_formats_give_their_stated_count() {
    let act = [&[255, 0, 16, 1, 2, 3][..], &[0; 762], &[0, 2, 255, 255]].concat();
    assert_eq!(parse(&act, "act").unwrap(), PAIR);
    let riff = b"RIFF\0\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0\xFF\0\x10\0\x01\x02\x03\0";
    assert_eq!(parse(riff, "pal").unwrap(), PAIR);
}
