//! The data sets that are built into the program.

/// A sample, with the columns that it opens on.
#[derive(Debug, PartialEq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub x: &'static str,
    pub y: &'static str,
    /// What it shows.
    pub about: &'static str,
    pub credit: &'static str,
    /// The data, as CSV.
    pub text: &'static str,
}

const COURSE: &str = "a Korean course text on regression analysis, chapter 2";
const ANSCOMBE: &str = "Anscombe (1973), from R's datasets package";

macro_rules! sample {
    ($name:literal, $file:literal, $x:literal, $y:literal, $about:literal, $credit:expr) => {
        BuiltIn {
            name: $name,
            x: $x,
            y: $y,
            about: $about,
            credit: $credit,
            text: include_str!(concat!("../../../assets/", $file, ".csv")),
        }
    };
}

pub static SAMPLES: [BuiltIn; 19] = [
    sample!("pizza", "pizza", "advertisement", "sales", "Sales and advertising in 20 districts", COURSE),
    sample!("known-line", "known-line", "x", "y", "Eleven points drawn around y = 5 + 2x", COURSE),
    sample!("anscombe1", "anscombe", "x1", "y1", "Anscombe's quartet: a line that fits", ANSCOMBE),
    sample!("anscombe2", "anscombe", "x2", "y2", "The same figures from a curve", ANSCOMBE),
    sample!("anscombe3", "anscombe", "x3", "y3", "The same figures from one outlier", ANSCOMBE),
    sample!("anscombe4", "anscombe", "x4", "y4", "The same figures from one far x", ANSCOMBE),
    sample!(
        "cars",
        "cars",
        "speed",
        "dist",
        "Stopping distances that want a square root",
        "Ezekiel (1930), from R's datasets package"
    ),
    sample!(
        "mammals",
        "mammals",
        "body",
        "brain",
        "Brain and body weights that want logs",
        "Allison and Cicchetti (1976), from R's MASS package"
    ),
    sample!("calibration", "calibration", "conc", "signal", "Standards whose noise grows with the signal", "simulated"),
    sample!("assay", "assay", "conc", "response", "Standards, controls and unknowns of two analytes", "simulated"),
    sample!("protein", "protein", "protein", "absorbance", "Standards that bend", "simulated"),
    sample!("qpcr", "qpcr", "copies", "Ct", "A standard curve of real-time PCR", "simulated"),
    sample!("stability", "stability", "month", "potency", "Potency that falls towards a shelf life", "simulated"),
    sample!(
        "two-methods",
        "two-methods",
        "reference",
        "candidate",
        "Two methods that measure the same samples",
        "simulated"
    ),
    sample!(
        "pearson-york",
        "pearson-york",
        "x",
        "y",
        "Ten points with error bars in x and y",
        "Pearson (1901), with the weights of York (1966)"
    ),
    sample!(
        "huron",
        "huron",
        "year",
        "level",
        "Lake levels, each like the year before",
        "Brockwell and Davis (1991), from R's datasets package"
    ),
    sample!(
        "iris",
        "iris",
        "Sepal.Length",
        "Sepal.Width",
        "Three species that slope against the whole",
        "Anderson (1935), from R's datasets package"
    ),
    sample!(
        "mtcars",
        "mtcars",
        "wt",
        "mpg",
        "Ten ways to predict a car's fuel use",
        "Motor Trend (1974), from R's datasets package"
    ),
    sample!(
        "airquality",
        "airquality",
        "Temp",
        "Ozone",
        "Ozone and heat, with missing days",
        "New York State Department of Conservation (1973), from R's datasets package"
    ),
];
