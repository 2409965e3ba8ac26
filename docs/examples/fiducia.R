# A data frame in, the reply out:  Rscript fiducia.R results.csv, or source("fiducia.R")

# For "lfdr" and "intervals", the reply's `rows` is a data frame in the order of `table`.
fiducia <- function(route, table, ...) {
  url <- Sys.getenv("FIDUCIA_URL", "http://localhost:8080")
  response <- httr::POST(
    paste0(url, "/v1/", route),
    query = lapply(list(...), paste, collapse = ","),
    # By default toJSON rounds to four decimals, and leaves a missing value out.
    body = jsonlite::toJSON(as.list(table), digits = NA, na = "null"),
    httr::content_type_json()
  )
  reply <- jsonlite::fromJSON(httr::content(response, "text", encoding = "UTF-8"))
  if (httr::http_error(response)) stop(reply$detail, call. = FALSE)
  for (detail in reply$warnings$detail) warning(detail, call. = FALSE)
  reply
}

if (sys.nframe() == 0) {
  table <- read.csv(commandArgs(trailingOnly = TRUE)[1])
  reply <- fiducia("intervals", table, fields = c("lower", "upper", "lfdr"))
  write.csv(reply$rows, row.names = FALSE)
}
