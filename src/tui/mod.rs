pub struct Launch {
    pub origin: Option<crate::data::Origin>,
    pub options: crate::data::ReadOptions,
    pub wishes: crate::analysis::Wishes,
    pub request: crate::plot::Request,
    pub style: crate::report::text::Style,
}
pub enum Farewell {
    Nothing,
    Failed(String),
    Changed(String),
}
pub fn has_keyboard() -> bool {
    false
}
pub fn run(_: Launch) -> std::io::Result<Farewell> {
    Ok(Farewell::Nothing)
}
