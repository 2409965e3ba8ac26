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

fit_ashr <- function() ashr::ash(columns[, 1], columns[, 2])

work <- switch(arguments[1],
  qvalue = function() qvalue::qvalue(p),
  fdrtool = function() fdrtool::fdrtool(z, plot = FALSE, verbose = FALSE),
  locfdr = function() locfdr::locfdr(z, nulltype = 0, plot = 0),
  `ashr:fit` = fit_ashr,
  `ashr:intervals` = function() ashr::ashci(fit_ashr(), trace = FALSE)
)

once <- function() {
  start <- Sys.time()
  suppressWarnings(work())
  as.double(Sys.time() - start, units = "secs")
}

first <- once()
cat(if (first > 5) first else median(replicate(if (first > 0.2) 3 else 15, once())), "\n")
