# Writes the other files of this folder: what each tool exports, for simulated data.
# It needs limma, DESeq2, metafor, broom, jsonlite, PLINK 1.9 and 2, and Python's statsmodels.
set.seed(1)

arm <- rep(0:1, each = 4)
expression <- matrix(rnorm(40 * 8), 40, dimnames = list(paste0("gene", 1:40))) * rgamma(40, 4, 4)
expression[1:6, arm == 1] <- expression[1:6, arm == 1] + 3
fit <- limma::eBayes(limma::lmFit(expression, cbind(1, arm)))
write.csv(limma::topTable(fit, coef = 2, number = Inf), "limma.csv")

counts <- DESeq2::makeExampleDESeqDataSet(n = 40, m = 8, betaSD = 0.7)
write.csv(DESeq2::results(DESeq2::DESeq(counts, fitType = "mean", quiet = TRUE)), "deseq2.csv")

trials <- data.frame(study = paste("Trial", 1:12), ai = rbinom(12, 200, 0.15), ci = rbinom(12, 200, 0.2))
write.csv(metafor::escalc("OR", ai = ai, n1i = rep(200, 12), ci = ci, n2i = rep(200, 12), data = trials),
          "metafor.csv", row.names = FALSE)

sales <- data.frame(matrix(rnorm(30 * 9), 30))
sales$y <- sales$X1 - 0.6 * sales$X2 + rnorm(30)
terms <- broom::tidy(lm(y ~ ., sales))
write.csv(terms, "broom.csv", row.names = FALSE)
writeLines(jsonlite::toJSON(terms, digits = NA), "jsonlite.json")

system2("/usr/bin/python3", "-", input = c(
    "import numpy, statsmodels.api as sm",
    "random = numpy.random.default_rng(1)",
    "x = random.normal(size=(400, 9))",
    "fit = sm.Logit(x[:, 0] + random.logistic(size=400) > 0, x).fit(disp=0)",
    "fit.summary2().tables[1].to_csv('statsmodels.csv')",
    "fit.summary2().tables[1].to_json('pandas.json')"))

stem <- tempfile()
system2("plink1.9", c("--dummy 400 30 --seed 1 --make-bed --silent --out", stem))
system2("plink1.9", c("--bfile", stem, "--logistic --ci 0.95 --silent --out", stem))
system2("plink2", c("--bfile", stem, "--glm allow-no-covars --silent --out", stem))
file.copy(paste0(stem, ".assoc.logistic"), "plink.assoc.logistic", overwrite = TRUE)
file.copy(paste0(stem, ".PHENO1.glm.logistic.hybrid"), "plink2.glm.logistic", overwrite = TRUE)

# These two follow the formats' headers; no tool wrote them.
se <- round(runif(30, 0.02, 0.05), 4)
beta <- round(se * rnorm(30, rep(c(4, 0), c(3, 27))), 4)
p <- signif(2 * pnorm(-abs(beta / se)), 4)
save <- function(table, name) write.table(table, name, sep = "\t", quote = FALSE, row.names = FALSE)
save(data.frame(chromosome = 1, base_pair_location = 1:30 * 1000, effect_allele = "T",
                other_allele = "C", beta, standard_error = se, effect_allele_frequency = "#NA",
                p_value = p, rsid = paste0("rs", 1:30)), "gwas-ssf.tsv")
save(data.frame(MarkerName = paste0("rs", 1:30), Allele1 = "t", Allele2 = "c", Effect = beta,
                StdErr = se, `P-value` = p, Direction = "+-", check.names = FALSE), "metal.tbl")
