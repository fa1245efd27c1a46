//! The units that may follow a number, and how large each is beside the others of its kind.

use std::sync::LazyLock;

use foldhash::HashMap;

/// Thousands, millions and so on.
pub const COUNT: &str = "count";
/// Bytes, in the single letters of `du -h`, which step by 1,024.
pub const DISK_SPACE: &str = "disk space";
const BYTES: &str = "bytes";

/// Each kind of quantity, with its units. A unit's spellings stand before its size.
/// Where a symbol has several meanings and its column does not tell which, the first holds.
const KINDS: [(&str, &[(&str, f64)]); 9] = [
    (
        "length",
        &[
            ("nm", 1e-9),
            ("µm um", 1e-6),
            ("mm", 1e-3),
            ("cm", 1e-2),
            ("m", 1.0),
            ("km", 1e3),
            ("in inch inches", 0.0254),
            ("ft feet", 0.3048),
            ("yd", 0.9144),
            ("mi mile miles", 1609.344),
        ],
    ),
    (
        "time",
        &[
            ("ps", 1e-12),
            ("ns", 1e-9),
            ("µs us", 1e-6),
            ("ms msec", 1e-3),
            ("s sec secs second seconds 초", 1.0),
            ("m min mins minute minutes 분", 60.0),
            ("h hr hrs hour hours 시간", 3600.0),
            ("d day days", 86_400.0),
            ("wk week weeks", 604_800.0),
        ],
    ),
    ("age", &[("mo month months", 1.0), ("yr yrs year years", 12.0)]),
    (
        "mass",
        &[
            ("pg", 1e-12),
            ("ng", 1e-9),
            ("µg ug mcg", 1e-6),
            ("mg", 1e-3),
            ("g", 1.0),
            ("kg Kg KG", 1e3),
            ("t", 1e6),
            ("oz", 28.349_523_125),
            ("lb lbs", 453.592_37),
        ],
    ),
    (
        "volume",
        &[("nL nl", 1e-9), ("µL µl uL ul", 1e-6), ("mL ml cc", 1e-3), ("cL cl", 1e-2), ("dL dl", 0.1), ("L l", 1.0)],
    ),
    ("concentration", &[("pM", 1e-12), ("nM", 1e-9), ("µM uM", 1e-6), ("mM", 1e-3)]),
    (COUNT, &[("k K", 1e3), ("m M mn", 1e6), ("B bn G", 1e9), ("T tn", 1e12)]),
    (DISK_SPACE, &[("B", 1.0), ("K", KIBI), ("M", MEBI), ("G", GIBI), ("T", TEBI)]),
    (
        BYTES,
        &[
            ("B byte bytes", 1.0),
            ("kB KB", 1e3),
            ("MB", 1e6),
            ("GB", 1e9),
            ("TB", 1e12),
            ("KiB Ki", KIBI),
            ("MiB Mi", MEBI),
            ("GiB Gi", GIBI),
            ("TiB Ti", TEBI),
        ],
    ),
];

const KIBI: f64 = 1024.0;
const MEBI: f64 = KIBI * KIBI;
const GIBI: f64 = MEBI * KIBI;
const TEBI: f64 = GIBI * KIBI;

/// Each of these is a kind of its own, and takes any of the prefixes.
const WITH_PREFIXES: &str = "Hz V A W Wh Ah J cal eV Pa bar N Ω mol bit bps";
const PREFIXES: [(&str, f64); 9] =
    [("n", 1e-9), ("µ", 1e-6), ("u", 1e-6), ("m", 1e-3), ("", 1.0), ("h", 1e2), ("k", 1e3), ("M", 1e6), ("G", 1e9)];

/// And these are brought to no other.
const ALONE: &str = "° °C °F ℃ ℉ deg rad ‰ ppm ppb dB dBm rpm bpm fps mph kph mpg kn hp psi atm mmHg lx lm IU px pt pcs \
    ha m² km² cm² m³ cm³ gal req ops 개 명";

/// One thing that a symbol may mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub kind: &'static str,
    /// The divisor of a rate, such as `s` in `MB/s`. It is empty for any other unit.
    pub per: &'static str,
    /// In its kind's own measure.
    pub size: f64,
}

impl Meaning {
    pub fn measures_same_as(self, other: Self) -> bool {
        self.kind == other.kind && self.per == other.per
    }

    /// Whether a number with no unit can stand among these, as 950 does beside 1.5K.
    pub fn is_multiplier(self) -> bool {
        [COUNT, DISK_SPACE].contains(&self.kind)
    }
}

static MEANINGS: LazyLock<HashMap<String, Vec<Meaning>>> = LazyLock::new(|| {
    let mut meanings: HashMap<String, Vec<Meaning>> = HashMap::default();
    let mut add = |symbol: String, kind: &'static str, size: f64| {
        // The micro sign and the Greek letter look the same.
        let greek = symbol.contains('µ').then(|| symbol.replace('µ', "μ"));
        for spelling in greek.into_iter().chain([symbol]) {
            meanings.entry(spelling).or_default().push(Meaning { kind, per: "", size });
        }
    };
    for (kind, units) in KINDS {
        for &(spellings, size) in units {
            spellings.split(' ').for_each(|symbol| add(symbol.to_owned(), kind, size));
        }
    }
    for unit in WITH_PREFIXES.split(' ') {
        PREFIXES.iter().for_each(|&(prefix, size)| add(format!("{prefix}{unit}"), unit, size));
    }
    ALONE.split(' ').for_each(|unit| add(unit.to_owned(), unit, 1.0));
    meanings
});

pub fn is_known(symbol: &str) -> bool {
    symbol.splitn(2, '/').all(|part| MEANINGS.contains_key(part))
}

/// All that a symbol may mean, the likeliest first.
pub fn meanings(symbol: &str) -> Vec<Meaning> {
    let (unit, per) = symbol.split_once('/').unwrap_or((symbol, ""));
    let per = MEANINGS.get_key_value(per).map_or("", |(per, _)| per.as_str());
    MEANINGS.get(unit).into_iter().flatten().map(|&meaning| Meaning { per, ..meaning }).collect()
}

/// A value in a unit of one size, as it is in a unit of another.
pub fn convert(value: f64, from: f64, to: f64) -> f64 {
    let ratio = from / to;
    let places = ratio.log10().round();
    if places == 0.0 || (ratio / 10f64.powf(places) - 1.0).abs() > 1e-12 {
        return value * ratio;
    }
    // Moving the decimal point rounds once, so 1.1 s is exactly 1100 ms.
    fast_float2::parse(format!("{value}e{places}")).unwrap_or(value * ratio)
}
