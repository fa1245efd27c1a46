# A number as people write it, with this decimal mark. Anything else is NA.
number <- function(cell, mark) {
  cell <- gsub("[\u2212\u2013\uff0d]", "-", gsub("[\u00a0\u202f\u2009]", " ", cell))
  cell <- chartr("\uff10-\uff19\uff0e\uff0cD", "0-9.,e", sub(SIGNS, "", gsub("^'|^=\"|\"$", "", cell)))
  cell <- sub("[.,]--?$", "", trimws(cell))
  cell <- sub("^([-+]) +", "\\1", trimws(sub("^[(](.*)[)]$|^(.*)-$", "-\\1\\2", cell)))
  if (mark == ",") cell <- chartr(",.", ".,", cell)
  grouped <- grepl("^[-+]?[1-9][0-9]{0,2}([, '\u2019][0-9]{2,3})*[, '\u2019][0-9]{3}([.][0-9]*)?$", cell)
  cell[grouped] <- gsub("[, '\u2019]", "", cell[grouped])
  cell[!grepl("^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$", cell)] <- NA
  suppressWarnings(as.numeric(cell))
}
