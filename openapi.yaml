openapi: 3.1.0
info:
  title: Fiducia
  version: 0.2.0
  summary: Local false discovery rates, shrunk estimates and intervals for many effects at once.
  description: >-
    The three analyses take the same request and keep no state. An option that bears on no result
    that was asked for is passed over. Give each once: in the query string, as a top-level JSON key
    or as a field of a form. Numbers in replies read back exactly unless `digits` is set, and a
    result that is absent or unbounded is null.
  license: {name: GNU General Public License 3.0 or later, identifier: GPL-3.0-or-later}
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - {name: Analyses, description: 'Estimates in, results out.'}
  - {name: Service, description: 'The page, the probes and the metrics.'}

paths:
  /v1/fit:
    post:
      operationId: fit
      tags: [Analyses]
      summary: The distribution of true effects, the mixture, and a fit to store
      description: >-
        pi0 is the share of rows whose effect is null. The reply has no rows. Its `fit` can be sent
        to the other two routes, to score new rows.
      parameters: &options
        - {name: method, in: query, schema: {$ref: '#/components/schemas/MethodOption'}}
        - {name: level, in: query, schema: {$ref: '#/components/schemas/LevelOption'}}
        - name: tails
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/TailsOption'}
        - {name: shape, in: query, schema: {$ref: '#/components/schemas/ShapeOption'}}
        - {name: limit_level, in: query, schema: {$ref: '#/components/schemas/LimitLevelOption'}}
        - {name: null_band, in: query, schema: {$ref: '#/components/schemas/NullBandOption'}}
        - {name: draws, in: query, schema: {$ref: '#/components/schemas/DrawsOption'}}
        - {name: seed, in: query, schema: {$ref: '#/components/schemas/SeedOption'}}
        - {name: null_value, in: query, schema: {$ref: '#/components/schemas/NullValueOption'}}
        - {name: fdr, in: query, schema: {$ref: '#/components/schemas/FdrOption'}}
        - {name: alternative, in: query, schema: {$ref: '#/components/schemas/AlternativeOption'}}
        - name: locations
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/LocationsOption'}
        - {name: n_components, in: query, schema: {$ref: '#/components/schemas/NComponentsOption'}}
        - {name: family, in: query, schema: {$ref: '#/components/schemas/FamilyOption'}}
        - {name: null_model, in: query, schema: {$ref: '#/components/schemas/NullModelOption'}}
        - {name: null_mean, in: query, schema: {$ref: '#/components/schemas/NullMeanOption'}}
        - {name: null_sd, in: query, schema: {$ref: '#/components/schemas/NullSdOption'}}
        - {name: p_max, in: query, schema: {$ref: '#/components/schemas/PMaxOption'}}
        - name: pi0_uncertainty
          in: query
          schema: {$ref: '#/components/schemas/Pi0UncertaintyOption'}
        - {name: fit, in: query, schema: {type: string, description: As JSON text.}}
        - {name: threshold, in: query, schema: {$ref: '#/components/schemas/ThresholdOption'}}
        - name: fields
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/FieldsOption'}
        - {name: layout, in: query, schema: {$ref: '#/components/schemas/LayoutOption'}}
        - {name: n_tests, in: query, schema: {$ref: '#/components/schemas/NTestsOption'}}
        - {name: ci_level, in: query, schema: {$ref: '#/components/schemas/CiLevelOption'}}
        - {name: scale, in: query, schema: {$ref: '#/components/schemas/ScaleOption'}}
        - {name: effect, in: query, schema: {$ref: '#/components/schemas/EffectOption'}}
        - {name: control, in: query, schema: {$ref: '#/components/schemas/ControlOption'}}
        - {name: total, in: query, schema: {$ref: '#/components/schemas/TotalOption'}}
        - name: plan_se
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/PlanSeOption'}
        - {name: fits, in: query, schema: {type: string, description: As JSON text.}}
        - {name: digits, in: query, schema: {$ref: '#/components/schemas/DigitsOption'}}
        - name: keep
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/KeepOption'}
        - name: group_column
          in: query
          explode: false
          schema: {$ref: '#/components/schemas/GroupColumnOption'}
        - {name: id_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: count_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: estimate_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: odds_ratio_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: se_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: variance_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: covariance_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: df_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: t_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: z_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: p_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: chisq_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: lfdr_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: ci_lower_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: ci_upper_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: ci_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: neg_log10_p_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: statistic_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: adjusted_p_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: selected_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: successes_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: trials_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: rate_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: mean_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: sd_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: n_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - name: control_successes_column
          in: query
          schema: {$ref: '#/components/schemas/ColumnName'}
        - name: control_trials_column
          in: query
          schema: {$ref: '#/components/schemas/ColumnName'}
        - {name: control_mean_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: control_sd_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - name: control_variance_column
          in: query
          schema: {$ref: '#/components/schemas/ColumnName'}
        - {name: control_n_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: observed_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: expected_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: experiment_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
        - {name: arm_column, in: query, schema: {$ref: '#/components/schemas/ColumnName'}}
      requestBody: {$ref: '#/components/requestBodies/Data'}
      responses:
        '200':
          description: The fit.
          headers: &table-headers
            Fiducia-Warnings: {$ref: '#/components/headers/Fiducia-Warnings'}
            Fiducia-Input: {$ref: '#/components/headers/Fiducia-Input'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitReply'}
            text/csv:
              schema:
                type: string
                description: The components, one a line, as location and weight.
            text/tab-separated-values:
              schema:
                type: string
                description: The components, one a line, as location and weight.
        '400': {$ref: '#/components/responses/BadSyntax'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '408': {$ref: '#/components/responses/TooSlow'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/Unsupported'}
        '422': {$ref: '#/components/responses/BadValue'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/lfdr:
    post:
      operationId: lfdr
      tags: [Analyses]
      summary: Local false discovery rates and q-values
      description: >-
        The default fields are `lfdr`, `q_value` and `discovery`, and `direction` if rows have
        signs.
      parameters: *options
      requestBody: {$ref: '#/components/requestBodies/Data'}
      responses:
        '200':
          description: One result for each row, in the order sent.
          headers: *table-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RowsReply'}
            text/csv:
              schema:
                type: string
                description: A header, then one line for each row.
            text/tab-separated-values:
              schema:
                type: string
                description: A header, then one line for each row.
        '400': {$ref: '#/components/responses/BadSyntax'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '408': {$ref: '#/components/responses/TooSlow'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/Unsupported'}
        '422': {$ref: '#/components/responses/BadValue'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/intervals:
    post:
      operationId: intervals
      tags: [Analyses]
      summary: Shrunk estimates, and intervals for the true effects
      description: >-
        The default fields are `estimate`, `ci_lower`, `ci_upper`, `lower`, `upper`, `lfdr` and
        `shrunk`; for vectors, `lfdr`, `null_mass` and `radius`. `p` alone and `chisq` have no
        intervals.
      parameters: *options
      requestBody: {$ref: '#/components/requestBodies/Data'}
      responses:
        '200':
          description: One result for each row, in the order sent.
          headers: *table-headers
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RowsReply'}
            text/csv:
              schema:
                type: string
                description: A header, then one line for each row.
            text/tab-separated-values:
              schema:
                type: string
                description: A header, then one line for each row.
        '400': {$ref: '#/components/responses/BadSyntax'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '408': {$ref: '#/components/responses/TooSlow'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/Unsupported'}
        '422': {$ref: '#/components/responses/BadValue'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /:
    get:
      operationId: page
      tags: [Service]
      summary: A page that plots the results
      security: []
      responses:
        '200':
          description: The page.
          content:
            text/html:
              schema: {type: string}
  /page/{name}:
    get:
      operationId: pageFile
      tags: [Service]
      summary: A script, style sheet or image of the page
      security: []
      parameters:
        - {name: name, in: path, required: true, description: Its name., schema: {type: string}}
      responses:
        '200':
          description: The file.
          content:
            '*/*':
              schema: {type: string}
        '404': {$ref: '#/components/responses/NotFound'}
  /openapi.yaml:
    get:
      operationId: spec
      tags: [Service]
      summary: This document
      security: []
      responses:
        '200':
          description: The document.
          content:
            application/yaml:
              schema: {type: string}
  /version:
    get:
      operationId: version
      tags: [Service]
      summary: The server's version
      security: []
      responses:
        '200':
          description: The version.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Version'}
  /livez:
    get:
      operationId: livez
      tags: [Service]
      summary: Whether the process is alive
      security: []
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Probe'}
  /readyz:
    get:
      operationId: readyz
      tags: [Service]
      summary: Whether the server takes requests
      security: []
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Probe'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /metrics:
    get:
      operationId: metrics
      tags: [Service]
      summary: Metrics for Prometheus
      responses:
        '200':
          description: The metrics.
          content:
            text/plain:
              schema: {type: string}
        '401': {$ref: '#/components/responses/Unauthorized'}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed only if the server was started with `--token-file`.

  headers:
    Fiducia-Warnings:
      description: >-
        The reply's `warnings`, as JSON. The details are left out if they would take it past 3 KiB.
        A JSON reply has it only if there are any.
      schema: {type: string}
    Fiducia-Input:
      description: >-
        The reply's `input`, as JSON, unless it passes 1,023 bytes. It comes with
        `Fiducia-Warnings`.
      schema: {type: string}

  requestBodies:
    Data:
      required: true
      description: >-
        Whatever its media type, a body that opens with `{` or `[` is JSON, or NDJSON if it has one
        record a line, and any other is a table with a header. A table may have a `charset`, and any
        body may be gzip. The headers that common tools write stand for the names of InputRow;
        docs/input.md says which columns go together.
      content:
        application/json:
          schema:
            anyOf:
              - $ref: '#/components/schemas/AnalysisRequest'
              - type: array
                items: {$ref: '#/components/schemas/InputRow'}
          examples:
            columns:
              summary: Three of the eight schools
              value: {id: [A, B, C], estimate: [28, 8, -3], se: [15, 10, 16]}
            records:
              summary: Records with options, and a missing value
              value:
                rows: [{id: a, z: 3.1}, {id: b, z: null}, {id: c, z: -0.4}]
                level: 0.9
                fields: [lfdr, shrunk]
            constant:
              summary: One df for all rows, and the reply in columns
              value: {t: [2.9, -0.3, 1.1], df: 12, threshold: 1, layout: columns}
            groups:
              summary: One analysis for each metric
              value: {z: [3.2, 0.1, -1.5, 0.7], group: [clicks, clicks, sales, sales], fields: all}
            arms:
              summary: Counts of two arms, and what their effects add up to
              value:
                successes: [560, 480, 700]
                trials: [5000, 5000, 6000]
                control_successes: [500, 495, 590]
                control_trials: [5000, 5000, 6000]
                total: all
            vectors:
              summary: Two metrics an experiment, with one covariance for all
              value: {estimate: [[0.1, -2.4], [3.2, 5.5]], covariance: [[1, 0.6], [0.6, 4]]}
        text/csv:
          schema: {type: string}
          example: |
            id,estimate,se
            A,28,15
            B,8,10
        text/tab-separated-values:
          schema: {type: string}
          example: "SNP\tBETA\tSE\nrs1\t0.08\t0.02\nrs2\t-0.01\t0.04\n"
        application/x-ndjson:
          schema: {type: string}
          example: |
            {"id": "a", "z": 3.1}
            {"id": "b", "z": -0.4}
        multipart/form-data:
          schema:
            description: The file is the body. Any other field is an option, as in the query string.
            type: object
            required: [file]
            properties:
              file: {type: string, format: binary}

  responses:
    BadSyntax:
      description: The request's syntax or encoding is broken.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: invalid_json
            detail: "The body is not valid JSON: ']' expected near '2'. See line 1, column 9."
            line: 1
            column: 9
    Unauthorized:
      description: The server needs a bearer token.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: Send the token in the Authorization header.
    NotFound:
      description: There is no such path.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: There is nothing at this path.
    TooSlow:
      description: The body did not arrive in time.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Request Timeout
            status: 408
            code: upload_timeout
            detail: The body did not arrive in time.
    TooLarge:
      description: The request is past one of the server's limits, so a retry will not help.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            code: too_many_rows
            detail: The request has more rows than this server's limit of 20000000 (--max-rows).
    Unsupported:
      description: The body is not a text table or JSON, or has an unknown charset or coding.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Unsupported Media Type
            status: 415
            code: unsupported_media_type
            detail: The Content-Encoding "br" is not read here. Use gzip, or none.
    BadValue:
      description: A value, a column or a combination of options cannot be used.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: unknown_option
            detail: '"levle" is not an option or a known column. The nearest is `level`.'
            pointer: /levle
    Unavailable:
      description: The server is busy or stopping, or the request ran out of time.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: queue_full
            detail: The server is busy. Try again shortly.

  schemas:
    NumberOrNull:
      description: A number, or null if it is missing.
      type: [number, 'null']
    Numbers:
      type: array
      items: {type: number}
    Vector:
      type: [array, 'null']
      items: {$ref: '#/components/schemas/NumberOrNull'}
    Matrix:
      type: [array, 'null']
      items: {$ref: '#/components/schemas/Vector'}
    Label:
      description: Up to 1,024 bytes. Labels from a table are strings.
      type: [string, number, boolean, 'null']
    NumberColumn:
      description: One number a row, or one for all rows.
      type: [array, number]
      items: {$ref: '#/components/schemas/NumberOrNull'}
    LabelColumn:
      description: One label a row, or one for all rows.
      type: [array, string, number]
      items: {$ref: '#/components/schemas/Label'}
    ColumnName:
      description: >-
        A header or key, matched exactly or else whatever its case and punctuation. The empty string
        reads no column for the role. A statistic that is named is the one that is analysed.
      type: string
    ColumnNames:
      description: One column, or up to 32.
      anyOf:
        - $ref: '#/components/schemas/ColumnName'
        - type: array
          items: {$ref: '#/components/schemas/ColumnName'}
          maxItems: 32
    Scale:
      type: string
      enum: [log, ratio, lift, rate]
    Method:
      description: >-
        `posterior` learns a prior on the effects from the table. The others are the paper's.
        `propagated`: intervals average over pi0, and `lfdr` uses its upper limit. `elfdr`: both
        average. `limit`: both use the limit. `mle`: both use the estimate. `confidence`: ordinary
        intervals, and no `lfdr`. `histogram`: Efron's estimate. `given`: the request's `lfdr`
        column.
      type: string
      enum: [posterior, propagated, elfdr, limit, mle, confidence, histogram, given]
    Alternative:
      type: string
      enum: [two-sided, greater, less]
    Family:
      type: string
      enum: [normal, folded-normal, t, folded-t, chi-square]
    Field:
      description: Row describes each.
      type: string
      enum:
        - estimate
        - se
        - df
        - z
        - p
        - ci_lower
        - ci_upper
        - lower
        - upper
        - lfdr
        - q_value
        - discovery
        - null_mass
        - mean
        - sd
        - median
        - includes_null
        - prob_positive
        - prob_negative
        - lfsr
        - lfdr_lower
        - lfdr_upper
        - shrunk
        - prob_above
        - prob_below
        - radius
        - direction
        - prob_replicate
        - expected_loss

    MethodOption:
      description: >-
        Where each row's distribution comes from. The default is `posterior`, or `propagated` if
        the request uses what only the paper's methods have: `locations`, `n_components`,
        `draws`, `null_band`, `shape=highest-density`, `pi0_uncertainty`, a folded or chi-square
        family, p-values alone, vectors, or a `fit` with no prior.
      $ref: '#/components/schemas/Method'
    LevelOption:
      description: >-
        The level of the rows' intervals and of the limits of `pi0`. The default is 0.95.
      type: number
      exclusiveMinimum: 0
      exclusiveMaximum: 1
      examples: [0.9]
    TailsOption:
      description: >-
        Two rising probabilities, which replace `level` for the rows' intervals. An end at 0 or
        1 is unbounded, and prints as null.
      type: array
      items: {type: number, minimum: 0, maximum: 1}
      minItems: 2
      maxItems: 2
      examples: [[0.05, 1]]
    ShapeOption:
      description: >-
        The default is `equal-tailed`. With `highest-density`, `lower` and `upper` bound the
        part of the set apart from the null value, and are null if there is none.
      type: string
      enum: [equal-tailed, highest-density]
    LimitLevelOption:
      description: >-
        The confidence of the upper limit of pi0 behind `lfdr` and `q_value`. The default is
        0.8.
      type: number
      exclusiveMinimum: 0
      exclusiveMaximum: 1
    NullBandOption:
      description: >-
        Effects within this many standard errors of the null value count as null, so an interval
        does not shut them out. The default is 0.25 with the grid, and otherwise 0.
      type: number
      minimum: 0
    DrawsOption:
      description: >-
        Simulate `propagated` with this many draws, in place of the exact answer. Draws times
        rows may be at most 1,000,000,000.
      type: integer
      minimum: 1
      maximum: 1000000
    SeedOption:
      description: >-
        For `draws` and for the bootstrap. The same seed gives the same reply. The default is 0.
      type: integer
      minimum: 0
      maximum: 4294967295
    NullValueOption:
      description: >-
        The effect under the null hypothesis, in the units of `scale`. The default is no effect.
        `pooled`, the default for `successes` and `trials` alone, is the table's own centre.
      anyOf:
        - type: number
        - {type: string, const: pooled}
    FdrOption:
      description: The q-value at or below which `discovery` is true. The default is 0.05.
      type: number
      exclusiveMinimum: 0
      exclusiveMaximum: 1
      examples: [0.1]
    AlternativeOption:
      description: >-
        The side on which discoveries lie, and so the kind of `p`. The default is `two-sided`.
      $ref: '#/components/schemas/Alternative'
    LocationsOption:
      description: >-
        Known sizes of the real effects, in standard errors, in place of the default grid.
      type: array
      items: {type: number}
      minItems: 1
      maxItems: 100
      examples: [[2]]
    NComponentsOption:
      description: >-
        Fit this many components, the null included, with free locations in place of the grid.
      type: integer
      minimum: 2
      maximum: 8
    FamilyOption:
      description: >-
        The statistic's density. The default is `folded-normal` for a two-sided `p`,
        `chi-square` for `chisq` and vectors, and otherwise `normal`, with t turned into z.
      $ref: '#/components/schemas/Family'
    NullModelOption:
      description: >-
        The default is `theoretical`, N(0, 1). `empirical` estimates the null from the centre of
        the data.
      type: string
      enum: [theoretical, empirical]
    NullMeanOption:
      description: The mean of a stated null, on the z scale.
      type: number
    NullSdOption:
      description: The standard deviation of a stated null, on the z scale.
      type: number
      exclusiveMinimum: 0
    PMaxOption:
      description: Says that only rows with p at most this were sent. 1 means that all were.
      type: number
      exclusiveMinimum: 0
      maximum: 1
    Pi0UncertaintyOption:
      description: >-
        Where the confidence distribution of pi0 comes from. The default is `likelihood`.
      type: string
      enum: [likelihood, bootstrap]
    FitOption:
      description: >-
        The `fit` of an earlier reply. The rows are scored against it, without refitting.
      $ref: '#/components/schemas/StoredFit'
    ThresholdOption:
      description: >-
        The effect size for `prob_above` and `prob_below`, which it adds to the default fields.
        It is in the units of `scale`.
      type: number
    FieldsOption:
      description: >-
        The results that each row carries, in this order; or `all` that the data can give.
      anyOf:
        - {type: string, const: all}
        - type: array
          items: {$ref: '#/components/schemas/Field'}
          minItems: 1
      examples: [[lfdr, shrunk]]
    LayoutOption:
      description: Whether a JSON reply has `rows`, the default, or `columns`.
      type: string
      enum: [rows, columns]
    NTestsOption:
      description: How many tests were run, if the table holds only the strongest of them.
      type: integer
      minimum: 1
      maximum: 1000000000000
    CiLevelOption:
      description: >-
        The level of the `ci_lower` and `ci_upper` that were sent. The default is what their
        headers or a column such as `conf.level` state, or else 0.95.
      type: number
      exclusiveMinimum: 0
      exclusiveMaximum: 1
    ScaleOption:
      description: >-
        For ratios, the units of results, `null_value` and `threshold`. `lift` is the ratio
        minus 1. The default is `log` for a column of ratios, `lift` for two arms, `ratio` for
        their odds and for observed counts, and `rate` for successes alone.
      $ref: '#/components/schemas/Scale'
    EffectOption:
      description: How two arms are compared. The default is `ratio`.
      type: string
      enum: [ratio, difference, odds-ratio]
    ControlOption:
      description: >-
        With one row an arm, the value of `arm` that marks each experiment's control. The
        default is `control`.
      type: [string, number, boolean]
    TotalOption:
      description: >-
        Adds `total` to the reply: the sum of the true effects of the rows that are `selected`,
        of the upward or the downward discoveries, or of all rows.
      type: string
      enum: [selected, gains, losses, all]
    PlanSeOption:
      description: Standard errors of tests not yet run. The reply gets a `plan` for each.
      type: array
      items: {type: number, exclusiveMinimum: 0}
      minItems: 1
      maxItems: 100
    FitsOption:
      description: A stored fit for each group, under the group's label.
      type: object
      additionalProperties: {$ref: '#/components/schemas/StoredFit'}
      maxProperties: 1000
    DigitsOption:
      description: >-
        Rounds the rows' numbers to this many significant digits. The default is exact.
      type: integer
      minimum: 1
      maximum: 17
    KeepOption:
      description: >-
        Columns to repeat in each row of the reply, as they were sent. One whose name the reply
        already uses gets `input_` before it.
      $ref: '#/components/schemas/ColumnNames'
    GroupColumnOption:
      description: >-
        The column that holds `group`, or several, whose labels are joined by `|`. Without it, a
        column that tells repeated ids apart is the group; the empty string pools such a table.
      $ref: '#/components/schemas/ColumnNames'

    Options:
      type: object
      properties:
        method: {$ref: '#/components/schemas/MethodOption'}
        level: {$ref: '#/components/schemas/LevelOption'}
        tails: {$ref: '#/components/schemas/TailsOption'}
        shape: {$ref: '#/components/schemas/ShapeOption'}
        limit_level: {$ref: '#/components/schemas/LimitLevelOption'}
        null_band: {$ref: '#/components/schemas/NullBandOption'}
        draws: {$ref: '#/components/schemas/DrawsOption'}
        seed: {$ref: '#/components/schemas/SeedOption'}
        null_value: {$ref: '#/components/schemas/NullValueOption'}
        fdr: {$ref: '#/components/schemas/FdrOption'}
        alternative: {$ref: '#/components/schemas/AlternativeOption'}
        locations: {$ref: '#/components/schemas/LocationsOption'}
        n_components: {$ref: '#/components/schemas/NComponentsOption'}
        family: {$ref: '#/components/schemas/FamilyOption'}
        null_model: {$ref: '#/components/schemas/NullModelOption'}
        null_mean: {$ref: '#/components/schemas/NullMeanOption'}
        null_sd: {$ref: '#/components/schemas/NullSdOption'}
        p_max: {$ref: '#/components/schemas/PMaxOption'}
        pi0_uncertainty: {$ref: '#/components/schemas/Pi0UncertaintyOption'}
        fit: {$ref: '#/components/schemas/FitOption'}
        threshold: {$ref: '#/components/schemas/ThresholdOption'}
        fields: {$ref: '#/components/schemas/FieldsOption'}
        layout: {$ref: '#/components/schemas/LayoutOption'}
        n_tests: {$ref: '#/components/schemas/NTestsOption'}
        ci_level: {$ref: '#/components/schemas/CiLevelOption'}
        scale: {$ref: '#/components/schemas/ScaleOption'}
        effect: {$ref: '#/components/schemas/EffectOption'}
        control: {$ref: '#/components/schemas/ControlOption'}
        total: {$ref: '#/components/schemas/TotalOption'}
        plan_se: {$ref: '#/components/schemas/PlanSeOption'}
        fits: {$ref: '#/components/schemas/FitsOption'}
        digits: {$ref: '#/components/schemas/DigitsOption'}
        keep: {$ref: '#/components/schemas/KeepOption'}
        group_column: {$ref: '#/components/schemas/GroupColumnOption'}
        id_column: {$ref: '#/components/schemas/ColumnName'}
        count_column: {$ref: '#/components/schemas/ColumnName'}
        estimate_column: {$ref: '#/components/schemas/ColumnName'}
        odds_ratio_column: {$ref: '#/components/schemas/ColumnName'}
        se_column: {$ref: '#/components/schemas/ColumnName'}
        variance_column: {$ref: '#/components/schemas/ColumnName'}
        covariance_column: {$ref: '#/components/schemas/ColumnName'}
        df_column: {$ref: '#/components/schemas/ColumnName'}
        t_column: {$ref: '#/components/schemas/ColumnName'}
        z_column: {$ref: '#/components/schemas/ColumnName'}
        p_column: {$ref: '#/components/schemas/ColumnName'}
        chisq_column: {$ref: '#/components/schemas/ColumnName'}
        lfdr_column: {$ref: '#/components/schemas/ColumnName'}
        ci_lower_column: {$ref: '#/components/schemas/ColumnName'}
        ci_upper_column: {$ref: '#/components/schemas/ColumnName'}
        ci_column: {$ref: '#/components/schemas/ColumnName'}
        neg_log10_p_column: {$ref: '#/components/schemas/ColumnName'}
        statistic_column: {$ref: '#/components/schemas/ColumnName'}
        adjusted_p_column: {$ref: '#/components/schemas/ColumnName'}
        selected_column: {$ref: '#/components/schemas/ColumnName'}
        successes_column: {$ref: '#/components/schemas/ColumnName'}
        trials_column: {$ref: '#/components/schemas/ColumnName'}
        rate_column: {$ref: '#/components/schemas/ColumnName'}
        mean_column: {$ref: '#/components/schemas/ColumnName'}
        sd_column: {$ref: '#/components/schemas/ColumnName'}
        n_column: {$ref: '#/components/schemas/ColumnName'}
        control_successes_column: {$ref: '#/components/schemas/ColumnName'}
        control_trials_column: {$ref: '#/components/schemas/ColumnName'}
        control_mean_column: {$ref: '#/components/schemas/ColumnName'}
        control_sd_column: {$ref: '#/components/schemas/ColumnName'}
        control_variance_column: {$ref: '#/components/schemas/ColumnName'}
        control_n_column: {$ref: '#/components/schemas/ColumnName'}
        observed_column: {$ref: '#/components/schemas/ColumnName'}
        expected_column: {$ref: '#/components/schemas/ColumnName'}
        experiment_column: {$ref: '#/components/schemas/ColumnName'}
        arm_column: {$ref: '#/components/schemas/ColumnName'}

    InputRow:
      description: >-
        One row. Other keys are passed over, and so are `group` and `count` unless `group_column`
        and `count_column` name them.
      type: object
      additionalProperties: true
      properties:
        estimate:
          description: The estimate of the effect, or a vector of them with `covariance`.
          anyOf:
            - $ref: '#/components/schemas/NumberOrNull'
            - $ref: '#/components/schemas/Vector'
        odds_ratio:
          description: In place of `estimate`, a ratio of any kind. Its log is analysed.
          $ref: '#/components/schemas/NumberOrNull'
        se:
          description: The standard error of the estimate.
          $ref: '#/components/schemas/NumberOrNull'
        variance:
          description: In place of `se`, its square.
          $ref: '#/components/schemas/NumberOrNull'
        covariance:
          description: The covariance matrix of a vector estimate, up to 64 by 64.
          $ref: '#/components/schemas/Matrix'
        df:
          description: Degrees of freedom.
          $ref: '#/components/schemas/NumberOrNull'
        t:
          description: A t statistic.
          $ref: '#/components/schemas/NumberOrNull'
        z:
          description: A normal statistic.
          $ref: '#/components/schemas/NumberOrNull'
        p:
          description: A p-value, not adjusted for multiplicity.
          $ref: '#/components/schemas/NumberOrNull'
        chisq:
          description: A chi-square statistic, with `df`.
          $ref: '#/components/schemas/NumberOrNull'
        lfdr:
          description: Local false discovery rates of your own, for `method=given`.
          $ref: '#/components/schemas/NumberOrNull'
        count:
          description: How many equal rows this one stands for.
          $ref: '#/components/schemas/NumberOrNull'
        ci_lower:
          description: A lower confidence limit of the estimate or ratio, in place of `se`.
          $ref: '#/components/schemas/NumberOrNull'
        ci_upper:
          description: The upper limit.
          $ref: '#/components/schemas/NumberOrNull'
        ci:
          description: >-
            Both limits in one cell, perhaps after the estimate, as in `1.20 (1.05-1.37)`.
          $ref: '#/components/schemas/Label'
        neg_log10_p:
          description: In place of `p`, minus its logarithm to base 10.
          $ref: '#/components/schemas/NumberOrNull'
        statistic:
          description: >-
            A statistic of unstated kind. The other columns show whether it is t, z or neither.
          $ref: '#/components/schemas/NumberOrNull'
        adjusted_p:
          description: Read only to learn how many tests were run.
          $ref: '#/components/schemas/NumberOrNull'
        selected:
          description: True or 1 in the rows that `total=selected` adds up.
          $ref: '#/components/schemas/Label'
        successes:
          description: A count of successes, out of `trials`.
          $ref: '#/components/schemas/NumberOrNull'
        trials:
          description: How many trials there were.
          $ref: '#/components/schemas/NumberOrNull'
        rate:
          description: In place of `successes`, their share of `trials`.
          $ref: '#/components/schemas/NumberOrNull'
        mean:
          description: An arm's mean, with `sd` and `n`.
          $ref: '#/components/schemas/NumberOrNull'
        sd:
          description: The standard deviation of its measurements.
          $ref: '#/components/schemas/NumberOrNull'
        'n':
          description: How many measurements it has.
          $ref: '#/components/schemas/NumberOrNull'
        control_successes:
          description: The same for the control, where both arms are in one row.
          $ref: '#/components/schemas/NumberOrNull'
        control_trials:
          description: The control's trials.
          $ref: '#/components/schemas/NumberOrNull'
        control_mean:
          description: The control's mean.
          $ref: '#/components/schemas/NumberOrNull'
        control_sd:
          description: The control's standard deviation.
          $ref: '#/components/schemas/NumberOrNull'
        control_variance:
          description: In place of `control_sd`, its square.
          $ref: '#/components/schemas/NumberOrNull'
        control_n:
          description: How many measurements the control has.
          $ref: '#/components/schemas/NumberOrNull'
        observed:
          description: A count of events, with `expected`. The effect is their ratio.
          $ref: '#/components/schemas/NumberOrNull'
        expected:
          description: The count that was expected.
          $ref: '#/components/schemas/NumberOrNull'
        experiment:
          description: With one row an arm, the experiment that the row belongs to.
          $ref: '#/components/schemas/Label'
        arm:
          description: Its arm. The option `control` names the one to compare with.
          $ref: '#/components/schemas/Label'
        id:
          description: A name for the row, which the reply repeats.
          $ref: '#/components/schemas/Label'
        group:
          description: Rows of each group are analysed apart from the others.
          $ref: '#/components/schemas/Label'

    AnalysisRequest:
      description: >-
        Options, with columns as top-level keys or records under `rows`. InputRow describes each
        column. A key that is none of these is an error, unless `keep` or a `*_column` option names
        it, or the body is a data frame as pandas writes it by default.
      allOf:
        - $ref: '#/components/schemas/Options'
        - type: object
          properties:
            rows:
              type: array
              items: {$ref: '#/components/schemas/InputRow'}
            estimate:
              anyOf:
                - $ref: '#/components/schemas/NumberColumn'
                - $ref: '#/components/schemas/Matrix'
            odds_ratio: {$ref: '#/components/schemas/NumberColumn'}
            se: {$ref: '#/components/schemas/NumberColumn'}
            variance: {$ref: '#/components/schemas/NumberColumn'}
            covariance:
              anyOf:
                - $ref: '#/components/schemas/Matrix'
                - type: array
                  items: {$ref: '#/components/schemas/Matrix'}
            df: {$ref: '#/components/schemas/NumberColumn'}
            t: {$ref: '#/components/schemas/NumberColumn'}
            z: {$ref: '#/components/schemas/NumberColumn'}
            p: {$ref: '#/components/schemas/NumberColumn'}
            chisq: {$ref: '#/components/schemas/NumberColumn'}
            lfdr: {$ref: '#/components/schemas/NumberColumn'}
            count: {$ref: '#/components/schemas/NumberColumn'}
            ci_lower: {$ref: '#/components/schemas/NumberColumn'}
            ci_upper: {$ref: '#/components/schemas/NumberColumn'}
            ci: {$ref: '#/components/schemas/LabelColumn'}
            neg_log10_p: {$ref: '#/components/schemas/NumberColumn'}
            statistic: {$ref: '#/components/schemas/NumberColumn'}
            adjusted_p: {$ref: '#/components/schemas/NumberColumn'}
            selected: {$ref: '#/components/schemas/LabelColumn'}
            successes: {$ref: '#/components/schemas/NumberColumn'}
            trials: {$ref: '#/components/schemas/NumberColumn'}
            rate: {$ref: '#/components/schemas/NumberColumn'}
            mean: {$ref: '#/components/schemas/NumberColumn'}
            sd: {$ref: '#/components/schemas/NumberColumn'}
            'n': {$ref: '#/components/schemas/NumberColumn'}
            control_successes: {$ref: '#/components/schemas/NumberColumn'}
            control_trials: {$ref: '#/components/schemas/NumberColumn'}
            control_mean: {$ref: '#/components/schemas/NumberColumn'}
            control_sd: {$ref: '#/components/schemas/NumberColumn'}
            control_variance: {$ref: '#/components/schemas/NumberColumn'}
            control_n: {$ref: '#/components/schemas/NumberColumn'}
            observed: {$ref: '#/components/schemas/NumberColumn'}
            expected: {$ref: '#/components/schemas/NumberColumn'}
            experiment: {$ref: '#/components/schemas/LabelColumn'}
            arm: {$ref: '#/components/schemas/LabelColumn'}
            id: {$ref: '#/components/schemas/LabelColumn'}
            group: {$ref: '#/components/schemas/LabelColumn'}

    Row:
      description: Any other member is a column that `keep` repeats.
      type: object
      additionalProperties: true
      properties:
        id: {$ref: '#/components/schemas/Label'}
        group: {$ref: '#/components/schemas/Label'}
        estimate:
          description: >-
            The estimate; for a ratio, in the units of `scale`; the statistic if there is none.
          type: [number, 'null']
        se:
          description: Its standard error, as sent or as recovered.
          type: [number, 'null']
        df:
          description: The degrees of freedom, as sent or as solved from t and p.
          type: [number, 'null']
        z:
          description: The statistic on the normal scale.
          type: [number, 'null']
        p:
          description: The p-value under the null in use.
          type: [number, 'null']
        ci_lower:
          description: The lower end of the ordinary confidence interval.
          type: [number, 'null']
        ci_upper:
          description: The upper end of the ordinary confidence interval.
          type: [number, 'null']
        lower:
          description: The lower end of the interval for the true effect.
          type: [number, 'null']
        upper:
          description: The upper end of that interval.
          type: [number, 'null']
        lfdr:
          description: The local false discovery rate, a cautious chance that this effect is null.
          type: [number, 'null']
        q_value:
          description: The false discovery rate of the list that ends at this row.
          type: [number, 'null']
        discovery:
          description: Whether `q_value` is at most `fdr`.
          type: [boolean, 'null']
        null_mass:
          description: The probability that the row's distribution puts on the null value.
          type: [number, 'null']
        mean:
          description: The mean of the row's distribution.
          type: [number, 'null']
        sd:
          description: Its standard deviation.
          type: [number, 'null']
        median:
          description: Its median.
          type: [number, 'null']
        includes_null:
          description: Whether the row's set holds the null value.
          type: [boolean, 'null']
        prob_positive:
          description: The probability that the effect is above the null value.
          type: [number, 'null']
        prob_negative:
          description: The probability that it is below. These two and `null_mass` sum to 1.
          type: [number, 'null']
        lfsr:
          description: >-
            The local false sign rate, the chance that the effect is null or has the other sign.
          type: [number, 'null']
        lfdr_lower:
          description: The lower limit of the LFDR, from the uncertainty in pi0 alone.
          type: [number, 'null']
        lfdr_upper:
          description: Its upper limit.
          type: [number, 'null']
        shrunk:
          description: >-
            The effect's posterior mean, which corrects the winner's curse.
          type: [number, 'null']
        prob_above:
          description: The probability that the effect is above `threshold`.
          type: [number, 'null']
        prob_below:
          description: The probability that the effect is below `threshold`.
          type: [number, 'null']
        radius:
          description: >-
            For vectors, the Mahalanobis radius of the set's ellipsoid around the estimate.
          type: [number, 'null']
        direction:
          description: 1 or -1, the side of the null value that the estimate is on.
          type: [number, 'null']
        prob_replicate:
          description: >-
            The chance that a repeat of the same size is significant at 1 - `level`, in the same
            direction.
          type: [number, 'null']
        expected_loss:
          description: >-
            The mean of how far the effect is below the null value, counting 0 where it is above.
          type: [number, 'null']
        skipped:
          description: Why the row was left out of the fit. Its results are null.
          type: string

    Columns:
      description: The members of Row, as arrays. `skipped` is there only if a row was left out.
      type: object
      additionalProperties: true
      properties:
        id: {type: array, items: {$ref: '#/components/schemas/Label'}}
        group: {type: array, items: {$ref: '#/components/schemas/Label'}}
        estimate: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        se: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        df: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        z: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        p: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        ci_lower: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        ci_upper: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        lower: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        upper: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        lfdr: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        q_value: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        discovery: {type: array, items: {type: [boolean, 'null']}}
        null_mass: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        mean: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        sd: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        median: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        includes_null: {type: array, items: {type: [boolean, 'null']}}
        prob_positive: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        prob_negative: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        lfsr: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        lfdr_lower: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        lfdr_upper: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        shrunk: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        prob_above: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        prob_below: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        radius: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        direction: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        prob_replicate: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        expected_loss: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}
        skipped: {type: array, items: {type: [string, 'null']}}

    Warning:
      type: object
      required: [code, detail]
      additionalProperties: false
      properties:
        code:
          type: string
          oneOf:
            - const: null_too_wide
              description: The centre of the data is clearly wider than N(0, 1).
            - const: null_too_narrow
              description: The centre of the data is clearly narrower than N(0, 1).
            - const: null_shifted
              description: The centre of the data is clearly away from 0.
            - const: many_ties
              description: The statistics are discrete or rounded, or rows are repeated.
            - const: pi0_unresolved
              description: The limits of pi0 span nearly all of 0 to 1.
            - const: outside_model
              description: No component could have given some row.
            - const: rows_skipped
              description: Some rows were left out of the fit.
            - const: possibly_filtered
              description: Rows near the null may have been removed.
            - const: location_near_null
              description: A fitted location cannot be told from the null.
            - const: not_converged
              description: The search for the fit stopped short.
        detail: {type: string, description: 'What was seen, and what to do.'}
        row: {type: integer, description: 'A row that shows it, counted from 0.'}

    Estimate:
      type: object
      required: [estimate, lower, upper]
      properties:
        estimate: {$ref: '#/components/schemas/NumberOrNull'}
        lower: {$ref: '#/components/schemas/NumberOrNull'}
        upper: {$ref: '#/components/schemas/NumberOrNull'}

    Pi0:
      description: >-
        The share of null rows, with equal-tailed limits at `level`. It is null at the top of a
        reply with groups, and where nothing was fitted. Only /v1/fit has the last three members.
      type: [object, 'null']
      required: [estimate, lower, upper]
      additionalProperties: false
      properties:
        estimate: {type: number, minimum: 0, maximum: 1}
        lower: {type: number, minimum: 0, maximum: 1}
        upper: {type: number, minimum: 0, maximum: 1}
        mass_at_0: {type: number, description: The confidence that no effect is null.}
        mass_at_1: {type: number, description: The confidence that all are.}
        curve:
          description: The confidence that the share is at most each value.
          type: object
          required: [pi0, confidence]
          properties:
            pi0: {$ref: '#/components/schemas/Numbers'}
            confidence: {$ref: '#/components/schemas/Numbers'}

    Findings:
      description: What is said of a whole table, or of one group.
      type: object
      required: ['n', n_used, pi0, warnings]
      properties:
        'n': {type: integer, description: Rows sent.}
        n_used: {type: integer, description: Rows that were not skipped.}
        pi0: {$ref: '#/components/schemas/Pi0'}
        null_value:
          description: >-
            In the units of the results. Where it is pooled, or differs among `fits`, each group has
            its own, and the table none.
          type: [number, 'null']
        total: {$ref: '#/components/schemas/Total'}
        plan:
          type: array
          items: {$ref: '#/components/schemas/PlannedTest'}
        null_model:
          description: The null on the z scale, unless it is N(0, 1).
          type: object
          required: [mean, sd]
          properties:
            mean: {type: number}
            sd: {type: number}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Warning'}

    Choices:
      description: What the defaults came to.
      type: object
      required: [method, level, family, input]
      properties:
        method: {$ref: '#/components/schemas/Method'}
        level: {type: number}
        family: {$ref: '#/components/schemas/Family'}
        input: {$ref: '#/components/schemas/Input'}

    Input:
      description: >-
        How the table was read. Any other member is a role, with the header of its column.
      type: object
      additionalProperties: true
      properties:
        reading: {type: string, description: In a sentence.}
        scale: {$ref: '#/components/schemas/Scale'}
        n_tests: {type: number, description: If an adjusted p shows more tests than rows.}
      examples: [{id: gene, estimate: logFC, t: t, p: P.Value}]

    Mixture:
      description: With groups, these members are in each group that has a usable row.
      type: object
      properties:
        components:
          description: The null first, then the rest by location. The weights sum to 1.
          type: array
          items:
            type: object
            required: [location, weight]
            properties:
              location: {type: number}
              weight: {type: number}
        log_likelihood: {type: [number, 'null'], description: Of the statistics.}
        converged: {type: boolean}
        real_effects:
          description: How many rows are not null, with limits at `level`.
          $ref: '#/components/schemas/Estimate'
        plot: {$ref: '#/components/schemas/Plot'}
        effects: {$ref: '#/components/schemas/Effects'}
        fit: {$ref: '#/components/schemas/StoredFit'}

    Total:
      description: What the true effects of some rows add up to. Ratios and lifts compound.
      type: object
      required: ['n', raw, estimate, lower, upper]
      properties:
        'n': {type: integer, description: The rows that were added.}
        raw:
          description: The sum of their estimates.
          type: [number, 'null']
        estimate:
          description: The sum, corrected for their selection.
          type: [number, 'null']
        lower:
          description: Its limits at `level` carry the doubt about the prior too.
          type: [number, 'null']
        upper: {type: [number, 'null']}

    Effects:
      description: The distribution of true effects, in their own units.
      type: object
      additionalProperties: false
      required: [mean, sd, share_positive]
      properties:
        mean: {$ref: '#/components/schemas/Estimate'}
        sd: {$ref: '#/components/schemas/Estimate'}
        share_positive: {$ref: '#/components/schemas/Estimate'}
        se_power:
          description: Effects scale as the standard error to this power.
          type: [number, 'null']
        density:
          description: At each x, the density of the effects, with a band.
          type: object
          required: [x, estimate, lower, upper]
          properties:
            x: {$ref: '#/components/schemas/Numbers'}
            estimate: {$ref: '#/components/schemas/Numbers'}
            lower: {$ref: '#/components/schemas/Numbers'}
            upper: {$ref: '#/components/schemas/Numbers'}

    PlannedTest:
      description: What to expect of a new test with this standard error.
      type: object
      required: [se, power, wrong_sign, exaggeration, expected_gain]
      properties:
        se: {type: number}
        power:
          description: The chance of two-sided significance at 1 - `level`.
          type: [number, 'null']
        wrong_sign:
          description: The chance that a significant result has the wrong sign.
          type: [number, 'null']
        exaggeration:
          description: How many times too large a significant result is.
          type: [number, 'null']
        expected_gain:
          description: From shipping on a significant upward result.
          type: [number, 'null']

    Plot:
      description: The data beside the fit. It is left out above 100 groups.
      type: object
      required: [axis, histogram, curves]
      properties:
        axis: {type: string, enum: [z, '|z|', t, '|t|', chisq]}
        histogram:
          type: object
          required: [edges, counts, below, above]
          properties:
            edges: {$ref: '#/components/schemas/Numbers'}
            counts: {$ref: '#/components/schemas/Numbers'}
            below: {type: number, description: Rows below the first edge.}
            above: {type: number, description: Rows above the last.}
        curves:
          description: At each x, pi0 times the null's density, the mixture's density and the LFDR.
          type: object
          required: [x, null_density, density, lfdr]
          properties:
            x: {$ref: '#/components/schemas/Numbers'}
            null_density: {$ref: '#/components/schemas/Numbers'}
            density: {$ref: '#/components/schemas/Numbers'}
            lfdr: {type: array, items: {$ref: '#/components/schemas/NumberOrNull'}}

    Group:
      allOf:
        - type: object
          required: [group]
          properties:
            group: {$ref: '#/components/schemas/Label'}
        - $ref: '#/components/schemas/Findings'
        - $ref: '#/components/schemas/Mixture'
      unevaluatedProperties: false

    Groups:
      description: In order of first appearance.
      type: array
      items: {$ref: '#/components/schemas/Group'}

    HeaderList:
      description: All the headers, or JSON keys of columns, that the request had.
      type: array
      items: {type: string}

    FitReply:
      allOf:
        - $ref: '#/components/schemas/Findings'
        - $ref: '#/components/schemas/Choices'
        - $ref: '#/components/schemas/Mixture'
        - type: object
          required: [headers]
          properties:
            headers: {$ref: '#/components/schemas/HeaderList'}
            groups: {$ref: '#/components/schemas/Groups'}
      unevaluatedProperties: false

    RowsReply:
      allOf:
        - $ref: '#/components/schemas/Findings'
        - $ref: '#/components/schemas/Choices'
        - type: object
          properties:
            groups: {$ref: '#/components/schemas/Groups'}
            rows:
              type: array
              items: {$ref: '#/components/schemas/Row'}
            columns: {$ref: '#/components/schemas/Columns'}
      unevaluatedProperties: false

    StoredFit:
      description: A fit that can be stored and sent back. docs/stored-fits.md has its format.
      type: object
      additionalProperties: false
      required: [version, family, alternative, model, 'n', null_value, null_mean, null_sd, p_max,
                 limit_level, lowest, highest, locations, mle, limit, nodes, q_by_lfdr,
                 adjusted_by_p]
      properties:
        version: {type: integer, enum: [1, 2]}
        family: {$ref: '#/components/schemas/Family'}
        alternative: {$ref: '#/components/schemas/Alternative'}
        model: {type: string, enum: [grid, known, free]}
        'n': {type: number}
        null_value: {type: number}
        null_mean: {type: [number, 'null']}
        null_sd: {type: [number, 'null']}
        p_max: {type: [number, 'null']}
        limit_level: {type: number}
        lowest: {type: number}
        highest: {type: number}
        locations: {$ref: '#/components/schemas/Numbers'}
        mle: {$ref: '#/components/schemas/FitNodes'}
        limit: {$ref: '#/components/schemas/FitNodes'}
        nodes: {$ref: '#/components/schemas/FitNodes'}
        q_by_lfdr: {$ref: '#/components/schemas/Knots'}
        adjusted_by_p: {$ref: '#/components/schemas/Knots'}
        q_floor: {type: number}
        kind: {type: string, enum: [statistic, estimate, ratio, odds-ratio, rate]}
        dimension: {type: integer}
        prior:
          description: What `posterior` learned; null under the other methods.
          type: [object, 'null']
          additionalProperties: true

    FitNodes:
      description: The best mixtures at some values of pi0. Their layout depends on `version`.
      anyOf:
        - {type: object, additionalProperties: true}
        - type: array
          items: {type: object, additionalProperties: true}

    Knots:
      type: object
      additionalProperties: false
      required: [x, 'y']
      properties:
        x: {$ref: '#/components/schemas/Numbers'}
        'y': {$ref: '#/components/schemas/Numbers'}

    Probe:
      type: object
      required: [status]
      properties:
        status: {type: string, const: ok}

    Version:
      type: object
      required: [name, version]
      properties:
        name: {type: string, const: fiducia}
        version: {type: string, examples: [0.2.0]}

    Problem:
      description: An error, as in RFC 9457.
      type: object
      required: [type, title, status, code, detail]
      additionalProperties: false
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: 'What is wrong, and what to do.'}
        pointer: {type: string, description: 'The place in a JSON body, as in RFC 6901.'}
        line: {type: integer, description: 'The line of a table or of broken JSON, from 1.'}
        column: {type: integer, description: 'The cell of that line, or its byte in JSON, from 1.'}
        headers: {$ref: '#/components/schemas/HeaderList'}
        lacking: {type: string, description: The role of a column that is missing.}
        input: {$ref: '#/components/schemas/Input'}
        code:
          type: string
          oneOf:
            - const: empty_body
              description: 400. There is no body.
            - const: invalid_json
              description: 400. The JSON is broken, or repeats a key.
            - const: invalid_table
              description: 400. There is no header, a quote is broken, or a row has another width.
            - const: invalid_encoding
              description: 400. The gzip stream, or the text in its charset, is broken.
            - const: unclear_length
              description: 400. The headers do not agree on the body's length.
            - const: invalid_header
              description: 400. A header is malformed.
            - const: invalid_form
              description: 400. A multipart form is broken, or has not exactly one file.
            - const: unauthorized
              description: 401. The token is missing or wrong.
            - const: not_found
              description: 404. There is no such path.
            - const: method_not_allowed
              description: 405. The path does not take this method.
            - const: upload_timeout
              description: 408. The body did not arrive in time.
            - const: body_too_large
              description: 413. The body, once inflated, is past `--max-body`.
            - const: too_many_rows
              description: 413. The rows are past `--max-rows`.
            - const: memory_exceeded
              description: 413. The request alone would pass `--max-memory`.
            - const: unsupported_media_type
              description: >-
                415. The body is not a text table or JSON, or its charset or coding is not read.
            - const: unknown_option
              description: 422. A name is not known. The detail gives the nearest.
            - const: invalid_option
              description: 422. An option has the wrong type, or is out of range.
            - const: conflicting_options
              description: 422. Two options have no meaning together, or one is given twice.
            - const: missing_column
              description: 422. A column that is needed, or named, was not found.
            - const: ambiguous_column
              description: >-
                422. Two columns could have one role, several tell repeated ids apart, or one seems
                to be of a second arm.
            - const: columns_disagree
              description: >-
                422. No reading of the columns agrees with the table's own statistic, p or limits.
            - const: unequal_lengths
              description: 422. Two columns differ in length.
            - const: invalid_value
              description: 422. A cell is a word, or a value that cannot be.
            - const: no_rows
              description: 422. There is no usable row.
            - const: too_few_rows
              description: 422. The method or the empirical null needs more rows.
            - const: no_null_peak
              description: 422. The empirical null found no single peak.
            - const: filtered_input
              description: >-
                422. The table was visibly filtered. Send all rows, or set `p_max` or `n_tests`.
            - const: invalid_fit
              description: 422. A stored fit is damaged, or was made from rows of another kind.
            - const: limit_exceeded
              description: 422. The request is past a fixed limit, which the detail states.
            - const: too_costly
              description: 422. The estimated CPU time is past `--max-cost`.
            - const: queue_full
              description: 503. Too many requests are waiting.
            - const: memory_busy
              description: 503. Other requests hold the memory.
            - const: deadline_exceeded
              description: 503. The request ran past `--timeout`.
            - const: shutting_down
              description: 503. The server is stopping.
