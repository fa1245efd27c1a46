# One date or time as days since 1970-01-01. `order` settles 01/02/2024.
days <- function(cell, order) {
  cell <- sub("^([0-9]{8})([0-9]{4})", "\\1t\\2", sub(" ?[kj]st$", "+09", chartr("_", " ", tolower(cell))))
  cell <- sub("t([0-9]{2})([0-9]{2})([0-9]{2})?", " \\1:\\2:\\3", sub("^([0-9]+:[0-9]{2}[.])", "0:\\1", cell))
  cell <- sub("([0-9]+)\uc2dc *(([0-9]+)\ubd84)? *(([0-9]+)\ucd08)?", "\\1:0\\3:\\5", cell)
  pattern <- "\\b([0-9]{1,3}):([0-9]+):?([0-9.]*) *([ap]m)? *(z|utc|gmt)? *(([-+])([0-9]{2}):?([0-9]*))?"
  cell <- sub("([0-9])t([0-9])", "\\1 \\2", cell)
  clock <- regmatches(cell, regexec(pattern, cell, perl = TRUE))[[1]]
  part <- function(i) sum(as.numeric(clock[i]), na.rm = TRUE)
  hour <- part(2)
  if (grepl("[ap]m\\b|\uc624\uc804|\uc624\ud6c4", cell)) hour <- hour %% 12 + 12 * grepl("pm\\b|\uc624\ud6c4", cell)
  offset <- (part(9) * 3600 + part(10) * 60) * if (identical(clock[8], "-")) -1 else 1
  seconds <- hour * 3600 + part(3) * 60 + part(4) - offset
  if (order == "time") return(if (length(clock)) seconds / 86400 else NA)
  date <- sub(pattern, " ", cell, perl = TRUE)
  n <- regmatches(date, gregexpr("[0-9]+", date))[[1]]
  if (length(n) == 1 && nchar(n) >= 6) n <- head(substring(n, c(1, 5, 7), c(4, 6, 8)), nchar(n) / 2 - 1)
  month <- which(vapply(tolower(month.abb), grepl, NA, date))
  year_first <- isTRUE(nchar(n[1]) == 4) || grepl("\ub144|\u5e74", date) || (order == "ymd" && !length(month))
  n <- as.numeric(n)
  if (!length(n)) return(NA)
  year <- if (year_first) n[1] else n[length(n)]
  rest <- if (year_first) n[-1] else n[-length(n)]
  if (length(rest) == 2 && !year_first && order == "dmy") rest <- rev(rest)
  if (grepl("q|\ubd84\uae30", date)) rest <- 3 * rest - 2
  rest <- c(month, rest, 1)
  if (length(rest) < 2) return(NA)
  if (year < 100) year <- year + if (year < 40) 2000 else 1900
  (as.numeric(ISOdate(year, rest[1], rest[2], 0)) + seconds) / 86400
}
