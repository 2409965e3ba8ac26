# Usage: Rscript rivals.R PACKAGE[:VARIANT] FILE ROWS
# Prints the median seconds that the package takes in memory, or nothing if it is not installed.
# FILE holds ROWS estimates and then ROWS standard errors, as doubles.

arguments <- commandArgs(trailingOnly = TRUE)
package <- sub(":.*", "", arguments[1])
if (!requireNamespace(package, quietly = TRUE)) quit()

rows <- as.integer(arguments[3])
columns <- matrix(readBin(arguments[2], "double", 2 * rows), rows)
z <- columns[, 1] / columns[, 2]
p <- 2 * pnorm(-abs(z))

# A mixture of normals is not ashr's default, but is the quicker of the two.
fit_ashr <- function(mixture) ashr::ash(columns[, 1], columns[, 2], mixcompdist = mixture)

work <- switch(arguments[1],
  qvalue = function() qvalue::qvalue(p),
  fdrtool = function() fdrtool::fdrtool(z, plot = FALSE, verbose = FALSE),
  locfdr = function() locfdr::locfdr(z, nulltype = 0, plot = 0),
  `ashr:fit` = function() fit_ashr("uniform"),
  `ashr:intervals` = function() ashr::ashci(fit_ashr("uniform"), trace = FALSE),
  `ashr:normal-fit` = function() fit_ashr("normal"),
  `ashr:normal-intervals` = function() ashr::ashci(fit_ashr("normal"), trace = FALSE)
)

once <- function() {
  start <- Sys.time()
  suppressWarnings(work())
  as.double(Sys.time() - start, units = "secs")
}

first <- once()
cat(if (first > 3) first else median(replicate(if (first > 0.2) 5 else 15, once())), "\n")
