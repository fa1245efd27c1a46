//! Well-known files that are not read, and the way from each to a CSV file.

use crate::data::error::ReadError;

/// A kind of file, as its first bytes give it away.
#[derive(Clone, Copy)]
pub struct Foreign {
    name: &'static str,
    /// Each is long enough that no table of text has it: `PAR1` alone could name a column.
    signatures: &'static [&'static [u8]],
    /// Where the signatures stand.
    offset: usize,
    way_out: &'static str,
}

const UNPACK: &str = "unpack it, and open the CSV file inside";

const KNOWN: &[Foreign] = &[
    Foreign {
        name: "an RData file",
        signatures: &[b"RDX2\nX\n", b"RDX3\nX\n", b"RDA2\nA\n", b"RDA3\nA\n", b"RDB2\nB\n", b"RDB3\nB\n"],
        offset: 0,
        way_out: "in R, load() it and export the table with write.csv(table, \"data.csv\")",
    },
    Foreign {
        name: "an RDS file",
        signatures: &[b"X\n\0\0\0\x02", b"X\n\0\0\0\x03"],
        offset: 0,
        way_out: "in R, export it with write.csv(readRDS(file), \"data.csv\")",
    },
    Foreign {
        name: "an SPSS file",
        signatures: &[b"$FL2@(#)", b"$FL3@(#)"],
        offset: 0,
        way_out: "save it as CSV in SPSS, or in R with write.csv(haven::read_sav(file), \"data.csv\")",
    },
    Foreign {
        name: "a Stata file",
        // Before Stata 13: the release, the byte order, and then 1 and 0.
        signatures: &[
            b"<stata_dta>",
            b"\x6e\x02\x01\0",
            b"\x71\x01\x01",
            b"\x71\x02\x01",
            b"\x72\x01\x01",
            b"\x72\x02\x01",
            b"\x73\x01\x01",
            b"\x73\x02\x01",
        ],
        offset: 0,
        way_out: "save it as CSV in Stata with export delimited, or in R with write.csv(haven::read_dta(file), \"data.csv\")",
    },
    Foreign {
        name: "a SAS file",
        signatures: &[b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60"],
        offset: 0,
        way_out: "save it as CSV in SAS with PROC EXPORT, or in R with write.csv(haven::read_sas(file), \"data.csv\")",
    },
    Foreign {
        name: "a SAS transport file",
        signatures: &[b"HEADER RECORD*******LIB"],
        offset: 0,
        way_out: "in R, export it with write.csv(haven::read_xpt(file), \"data.csv\")",
    },
    Foreign {
        name: "an SQLite database",
        signatures: &[b"SQLite format 3\0"],
        offset: 0,
        way_out: "export a table as CSV with sqlite3 -header -csv FILE \"select * from TABLE\" > data.csv",
    },
    Foreign {
        name: "a PDF document",
        signatures: &[b"%PDF-1.", b"%PDF-2."],
        offset: 0,
        way_out: "copy its table to a spreadsheet and save that as CSV, or extract it with Tabula",
    },
    Foreign {
        name: "an Arrow or Feather file",
        signatures: &[b"ARROW1\0\0", b"FEA1\0\0\0\0"],
        offset: 0,
        way_out: "in Python, export it as CSV with pandas.read_feather(file).to_csv(\"data.csv\")",
    },
    Foreign {
        name: "a MATLAB file",
        signatures: &[b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file"],
        offset: 0,
        way_out: "in MATLAB, load it and export the table as CSV with writetable",
    },
    Foreign {
        name: "an HDF5 or NetCDF file",
        signatures: &[b"\x89HDF\r\n", b"CDF\x01", b"CDF\x02"],
        offset: 0,
        way_out: "open it in Python with pandas or xarray, and export the table as CSV with to_csv",
    },
    Foreign { name: "a tar archive", signatures: &[b"ustar\0", b"ustar  \0"], offset: 257, way_out: UNPACK },
    Foreign { name: "a 7z archive", signatures: &[b"7z\xbc\xaf\x27\x1c"], offset: 0, way_out: UNPACK },
    Foreign { name: "a RAR archive", signatures: &[b"Rar!\x1a\x07"], offset: 0, way_out: UNPACK },
];

impl Foreign {
    pub fn of(start: &[u8]) -> Option<Self> {
        KNOWN.iter().copied().find(|kind| {
            let rest = start.get(kind.offset..).unwrap_or_default();
            kind.signatures.iter().any(|signature| rest.starts_with(signature))
        })
    }

    pub fn refusal(self) -> ReadError {
        ReadError::Foreign { name: self.name, way_out: self.way_out }
    }
}
