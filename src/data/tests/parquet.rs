//! Parquet files, as the library's own writer makes them.

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::*;
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use super::formats::{gzip, read};
use super::{column, names_of};
use crate::data::error::ParquetFault;
use crate::data::{Kind, ReadError};

type Group<'a, 'b> = SerializedRowGroupWriter<'a, &'b mut Vec<u8>>;

fn file(fields: &str, properties: WriterProperties, groups: usize, fill: impl Fn(&mut Group, usize)) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {fields} }}")).unwrap());
    let mut bytes = Vec::new();
    let mut writer = SerializedFileWriter::new(&mut bytes, schema, Arc::new(properties)).unwrap();
    for number in 0..groups {
        let mut group = writer.next_row_group().unwrap();
        fill(&mut group, number);
        group.close().unwrap();
    }
    writer.close().unwrap();
    bytes
}

/// Without levels, the column is a required one.
fn write<T: DataType>(group: &mut Group, values: &[T::T], levels: &[i16]) {
    let mut column = group.next_column().unwrap().unwrap();
    let starts = vec![0; levels.len()];
    let is_optional = !levels.is_empty();
    column.typed::<T>().write_batch(values, is_optional.then_some(levels), is_optional.then_some(&starts)).unwrap();
    column.close().unwrap();
}

fn assert_read_as<T: DataType>(field: &str, stored: T::T, text: &str, value: f64) {
    let fill = |group: &mut Group, _| write::<T>(group, std::slice::from_ref(&stored), &[1, 0]);
    let table = read(&file(&format!("optional {field};"), WriterProperties::default(), 1, fill)).unwrap();
    assert_eq!(table.records(&[0, 1]).unwrap(), [[text], [""]], "{field}");
    let values = column(&table, "v").unwrap();
    assert!(values[0] == value && values[1].is_nan(), "{field}: {values:?}");
}

#[test]
fn every_type_has_its_value_and_its_text() {
    let fixed = |bytes: &[u8]| FixedLenByteArray::from(bytes.to_vec());
    assert_read_as::<DoubleType>("double v", 1.125, "1.125", 1.125);
    assert_read_as::<FloatType>("float v", -0.5, "-0.5", -0.5);
    assert_read_as::<FixedLenByteArrayType>("fixed_len_byte_array(2) v (FLOAT16)", fixed(&[0, 0x3e]), "1.5", 1.5);
    assert_read_as::<Int32Type>("int32 v (INTEGER(32,false))", -1, "4294967295", 4_294_967_295.0);
    assert_read_as::<Int64Type>("int64 v (UINT_64)", -1, "18446744073709551615", 2f64.powi(64));
    assert_read_as::<Int32Type>("int32 v (DECIMAL(5,3))", -7, "-0.007", -0.007);
    let decimal = "fixed_len_byte_array(16) v (DECIMAL(38,20))";
    let digits = fixed(&(-3 * 10i128.pow(19)).to_be_bytes());
    assert_read_as::<FixedLenByteArrayType>(decimal, digits, "-0.30000000000000000000", -0.3);
    assert_read_as::<Int32Type>("int32 v (DATE)", -1, "1969-12-31", -1.0);
    assert_read_as::<Int32Type>("int32 v (TIME_MILLIS)", 21_600_000, "06:00:00", 0.25);
    for (unit, per_second) in [("MILLIS", 1_000), ("MICROS", 1_000_000), ("NANOS", 1_000_000_000)] {
        let field = format!("int64 v (TIMESTAMP({unit},true))");
        assert_read_as::<Int64Type>(&field, -43_200 * per_second, "1969-12-31 12:00:00", -0.5);
    }
    // The Julian day of 2000-01-01.
    assert_read_as::<Int96Type>("int96 v", vec![0, 0, 2_451_545].into(), "2000-01-01 00:00:00", 10_957.0);
    assert_read_as::<ByteArrayType>("binary v (STRING)", "2.5".into(), "2.5", 2.5);
}

#[test]
fn structs_have_dotted_names_and_lists_stop_nothing() {
    let fields = "optional group tags (MAP) { repeated group key_value { required int32 key; required int32 value; } }
        optional group t { optional double y; } required boolean ok;";
    let table = read(&file(fields, WriterProperties::default(), 1, |group, _| {
        write::<Int32Type>(group, &[1], &[2, 0, 1]);
        write::<Int32Type>(group, &[2], &[2, 0, 1]);
        write::<DoubleType>(group, &[7.0], &[0, 1, 2]);
        write::<BoolType>(group, &[true, false, true], &[]);
    }))
    .unwrap();
    assert_eq!(names_of(&table), ["tags", "t.y", "ok"]);
    assert_eq!(table.records(&[1, 2]).unwrap(), [["(list)", "", "false"], ["(list)", "7", "true"]]);
}

/// x counts the rows, y is x in the second half of each row group, and g is "a" or "b" in turn.
fn counted(properties: WriterProperties, groups: usize, rows: usize) -> Vec<u8> {
    file("required int64 x; optional double y; required binary g (STRING);", properties, groups, |group, number| {
        let x: Vec<i64> = (number * rows..(number + 1) * rows).map(|row| row as i64).collect();
        let y: Vec<f64> = x[rows / 2..].iter().map(|&x| x as f64).collect();
        write::<Int64Type>(group, &x, &[]);
        write::<DoubleType>(group, &y, &(0..rows).map(|row| i16::from(row >= rows / 2)).collect::<Vec<_>>());
        write::<ByteArrayType>(group, &x.iter().map(|&x| ["a", "b"][x as usize % 2].into()).collect::<Vec<_>>(), &[]);
    })
}

#[test]
fn rows_are_found_in_any_order_under_every_codec() {
    use Compression::*;
    let (zstd, gzip_codec, brotli) = (ZSTD(Default::default()), GZIP(Default::default()), BROTLI(Default::default()));
    for (turn, codec) in [UNCOMPRESSED, SNAPPY, LZ4_RAW, zstd, gzip_codec, brotli].into_iter().enumerate() {
        let version = [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0][turn % 2];
        let properties = WriterProperties::builder().set_compression(codec).set_writer_version(version);
        let properties = properties.set_dictionary_enabled(turn < 3).set_data_page_row_count_limit(3000);
        let bytes = counted(properties.build(), 2, 10_000);
        let table = read(&if turn == 0 { gzip(&bytes) } else { bytes }).unwrap();
        assert_eq!(table.schema().columns[1].kind, Kind::Number);
        assert_eq!(column(&table, "x"), Ok((0..20_000).map(f64::from).collect()));
        assert_eq!(table.column(1).unwrap().missing, 10_000);
        assert_eq!(table.blank_rows(1).unwrap().count(), 10_000);
        assert_eq!(table.categories(2).unwrap().names.len(), 2);
        assert_eq!(table.records(&[19_999]).unwrap(), [["19999", "19999", "b"]]);
        assert_eq!(table.records(&[14_500]).unwrap(), [["14500", "", "a"]]);
    }
}

#[test]
fn a_file_that_is_cut_off_or_encrypted_is_named_so() {
    let whole = counted(WriterProperties::default(), 1, 10);
    for length in 5..whole.len() {
        assert_eq!(read(&whole[..length]).err(), Some(ReadError::Parquet(ParquetFault::CutOff)), "{length}");
    }
    assert_eq!(read(b"PARE\x20\0\0\0....\x04\0\0\0PARE").err(), Some(ParquetFault::Encrypted.into()));
}

#[test]
fn damage_to_any_byte_gives_an_error_or_all_the_rows() {
    for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
        let properties = WriterProperties::builder().set_writer_version(version);
        let whole = counted(properties.set_dictionary_enabled(version == WriterVersion::PARQUET_1_0).build(), 1, 20);
        for place in 5..whole.len() {
            for byte in [0, 0x7f, 0xff, whole[place] ^ 1, whole[place] ^ 2] {
                let mut damaged = whole.clone();
                damaged[place] = byte;
                assert!(read(&damaged).ok().is_none_or(|table| table.rows() == 20), "byte {place} as {byte}");
            }
        }
    }
}
