# Answers the tables of beside_ashr.c with ashr's defaults: a point, and uniforms centred on it.
# ashr::ashci searches row by row, so the same quantiles are found here for all rows at once.

answer <- function(estimate, se) {
  fit <- ashr::ash(estimate, se)
  below <- function(value) {
    g <- fit$fitted_g
    mass <- total <- g$pi[1] * dnorm(estimate, 0, se)
    mass <- mass * (value >= 0)
    for (k in which(g$pi > 0 & g$b > g$a)) {
      upto <- function(end) pnorm(end, estimate, se) - pnorm(g$a[k], estimate, se)
      height <- g$pi[k] / (g$b[k] - g$a[k])
      mass <- mass + height * upto(pmin(pmax(value, g$a[k]), g$b[k]))
      total <- total + height * upto(g$b[k])
    }
    mass / total
  }
  quantile_at <- function(level) {
    high <- abs(estimate) + 10 * se
    low <- -high
    for (step in 1:30) {
      middle <- (low + high) / 2
      past <- below(middle) >= level
      high[past] <- middle[past]
      low[!past] <- middle[!past]
    }
    ifelse(low <= 0 & high >= 0, 0, high)
  }
  c(quantile_at(0.025), quantile_at(0.975), ashr::get_pm(fit), 1 - below(1), ashr::get_lfsr(fit))
}

questions <- file("stdin", "rb")
answers <- file("/dev/stdout", "wb", raw = TRUE)
while (length(rows <- readBin(questions, "double")) > 0) {
  estimate <- readBin(questions, "double", rows)
  se <- readBin(questions, "double", rows)
  writeBin(answer(estimate, se), answers)
}
close(answers)
