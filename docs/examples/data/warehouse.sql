-- A simulated warehouse for docs/experiments.md:  sqlite3 warehouse.db < warehouse.sql
-- 240 experiments in four quarters, and one that ended today. Table `truth` has the real effects.
-- quarter.csv holds the purchases of Q4, summed for each experiment and arm.

-- Normal deviates, by Box and Muller's method from the Park-Miller generator.
CREATE TEMP TABLE noise (i INTEGER PRIMARY KEY, u REAL, z REAL);
WITH RECURSIVE draw(i, a, b) AS (
  SELECT 0, 20260104, 987654326
  UNION ALL SELECT i + 1, a * 48271 % 2147483647, b * 16807 % 2147483647 FROM draw WHERE i < 20000)
INSERT INTO noise
SELECT i, a / 2147483647.0, sqrt(-2 * ln(a / 2147483647.0)) * cos(2 * pi() * b / 2147483647) FROM draw;

CREATE TEMP TABLE metrics (m INTEGER, metric TEXT, rate REAL, effect_sd REAL);
INSERT INTO metrics VALUES (0, 'purchase', 0.04, 0.025), (1, 'signup', 0.1, 0.04), (2, 'return', 0.3, 0.003);

CREATE TEMP TABLE designs AS
SELECT i AS e, 'test-' || (i + 1) AS experiment, iif(i < 240, 'Q' || (i / 60 + 1), 'today') AS quarter,
       cast(8000 * pow(8, u) AS INTEGER) AS users_a_day
FROM noise WHERE i <= 240;

CREATE TABLE truth AS
SELECT experiment, metric, effect_sd * z AS log_ratio
FROM designs, metrics JOIN noise ON i = 1000 + 3 * e + m;

CREATE TABLE daily AS
WITH days(day) AS (VALUES (1), (2), (3), (4), (5)), arms(a, arm) AS (VALUES (0, 'A'), (1, 'B')),
cells AS (
  SELECT *, users_a_day * rate * exp(a * log_ratio) AS mean
  FROM designs JOIN truth USING (experiment) JOIN metrics USING (metric), arms, days)
SELECT quarter, experiment, metric, arm, day, users_a_day AS users,
       cast(round(mean + z * sqrt(mean * (1 - mean / users_a_day))) AS INTEGER) AS conversions
FROM cells JOIN noise ON i = 2000 + ((3 * e + m) * 2 + a) * 5 + day;

-- The team shipped whatever raised purchases with z above 1.96.
CREATE TABLE experiments AS
SELECT experiment, quarter,
       sum(iif(arm = 'B', conversions, -conversions)) > 1.96 * sqrt(0.96 * sum(conversions)) AS shipped
FROM daily WHERE metric = 'purchase' GROUP BY experiment;
ALTER TABLE daily DROP COLUMN quarter;
