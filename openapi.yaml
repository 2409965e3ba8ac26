openapi: 3.1.0
info:
  title: Fiducia
  version: 0.1.0
  summary: Local false discovery rates, and intervals that carry the uncertainty in the null share.
  description: >-
    The three analyses take the same request and keep no state. Each passes over the options that
    concern only another. Give an option in the query string or as a top-level JSON key, but not
    in both. Numbers in replies read back exactly, and a result that is absent or unbounded is null.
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
      summary: The mixture, and the confidence distribution of pi0
      description: >-
        pi0 is the share of rows whose effect is null. The reply has no rows. Its `fit` can be sent
        to the other two routes, to score new rows.
      parameters: &options
        - $ref: '#/components/parameters/method'
        - $ref: '#/components/parameters/level'
        - $ref: '#/components/parameters/tails'
        - $ref: '#/components/parameters/shape'
        - $ref: '#/components/parameters/limit_level'
        - $ref: '#/components/parameters/null_band'
        - $ref: '#/components/parameters/draws'
        - $ref: '#/components/parameters/seed'
        - $ref: '#/components/parameters/null_value'
        - $ref: '#/components/parameters/fdr'
        - $ref: '#/components/parameters/alternative'
        - $ref: '#/components/parameters/locations'
        - $ref: '#/components/parameters/n_components'
        - $ref: '#/components/parameters/family'
        - $ref: '#/components/parameters/null_model'
        - $ref: '#/components/parameters/null_mean'
        - $ref: '#/components/parameters/null_sd'
        - $ref: '#/components/parameters/p_max'
        - $ref: '#/components/parameters/pi0_uncertainty'
        - $ref: '#/components/parameters/fit'
        - $ref: '#/components/parameters/threshold'
        - $ref: '#/components/parameters/fields'
        - $ref: '#/components/parameters/layout'
        - $ref: '#/components/parameters/id_column'
        - $ref: '#/components/parameters/group_column'
        - $ref: '#/components/parameters/count_column'
        - $ref: '#/components/parameters/estimate_column'
        - $ref: '#/components/parameters/odds_ratio_column'
        - $ref: '#/components/parameters/se_column'
        - $ref: '#/components/parameters/variance_column'
        - $ref: '#/components/parameters/covariance_column'
        - $ref: '#/components/parameters/df_column'
        - $ref: '#/components/parameters/t_column'
        - $ref: '#/components/parameters/z_column'
        - $ref: '#/components/parameters/p_column'
        - $ref: '#/components/parameters/chisq_column'
        - $ref: '#/components/parameters/lfdr_column'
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
      description: The default fields are `lfdr`, `q_value` and `discovery`.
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
      summary: Intervals that allow for each effect being null
      description: >-
        The default fields are `estimate`, `ci_lower`, `ci_upper`, `lower`, `upper` and `lfdr`; for
        vectors, `lfdr`, `null_mass` and `radius`. `p` alone and `chisq` have no intervals.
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

  parameters:
    method:
      name: method
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/method'}
    level:
      name: level
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/level'}
    tails:
      name: tails
      in: query
      explode: false
      schema: {$ref: '#/components/schemas/Options/properties/tails'}
    shape:
      name: shape
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/shape'}
    limit_level:
      name: limit_level
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/limit_level'}
    null_band:
      name: null_band
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/null_band'}
    draws:
      name: draws
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/draws'}
    seed:
      name: seed
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/seed'}
    null_value:
      name: null_value
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/null_value'}
    fdr:
      name: fdr
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/fdr'}
    alternative:
      name: alternative
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/alternative'}
    locations:
      name: locations
      in: query
      explode: false
      schema: {$ref: '#/components/schemas/Options/properties/locations'}
    n_components:
      name: n_components
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/n_components'}
    family:
      name: family
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/family'}
    null_model:
      name: null_model
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/null_model'}
    null_mean:
      name: null_mean
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/null_mean'}
    null_sd:
      name: null_sd
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/null_sd'}
    p_max:
      name: p_max
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/p_max'}
    pi0_uncertainty:
      name: pi0_uncertainty
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/pi0_uncertainty'}
    fit:
      name: fit
      in: query
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Options/properties/fit'}
    threshold:
      name: threshold
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/threshold'}
    fields:
      name: fields
      in: query
      explode: false
      schema: {$ref: '#/components/schemas/Options/properties/fields'}
    layout:
      name: layout
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/layout'}
    id_column:
      name: id_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/id_column'}
    group_column:
      name: group_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/group_column'}
    count_column:
      name: count_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/count_column'}
    estimate_column:
      name: estimate_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/estimate_column'}
    odds_ratio_column:
      name: odds_ratio_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/odds_ratio_column'}
    se_column:
      name: se_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/se_column'}
    variance_column:
      name: variance_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/variance_column'}
    covariance_column:
      name: covariance_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/covariance_column'}
    df_column:
      name: df_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/df_column'}
    t_column:
      name: t_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/t_column'}
    z_column:
      name: z_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/z_column'}
    p_column:
      name: p_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/p_column'}
    chisq_column:
      name: chisq_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/chisq_column'}
    lfdr_column:
      name: lfdr_column
      in: query
      schema: {$ref: '#/components/schemas/Options/properties/lfdr_column'}

  headers:
    Fiducia-Warnings:
      description: >-
        With CSV and TSV, a JSON array of the first warning of each code, in the table or in any
        group. The details are left out if they would take it past 3 KiB.
      schema: {type: string}
    Fiducia-Input:
      description: With CSV and TSV, the `input` of a JSON reply, unless it passes 511 bytes.
      schema: {type: string}

  requestBodies:
    Data:
      required: true
      description: >-
        A body that opens with `{` or `[` is JSON, and any other is a table with a header, whatever
        its media type. Either may have a `charset`, and `Content-Encoding: gzip`. Columns are used
        in this order of preference: `estimate` with `se` (and `df`); `estimate` with `t` (and
        `df`, or `p` to solve it from); `estimate` with `z`; `t` with `df`; `chisq` with `df`; `z`;
        `t` with `p`; `p`. The headers that common tools write stand for these names.
      content:
        application/json:
          schema:
            anyOf:
              - $ref: '#/components/schemas/Request'
              - type: array
                items: {$ref: '#/components/schemas/Record'}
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

  responses:
    BadSyntax:
      description: The body's syntax or encoding is broken.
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
      description: The body is a form or a workbook, or has an unknown charset or encoding.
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
    Number:
      description: A number, or null if it is missing.
      type: [number, 'null']
    Numbers:
      type: array
      items: {type: number}
    Vector:
      type: [array, 'null']
      items: {$ref: '#/components/schemas/Number'}
    Matrix:
      type: [array, 'null']
      items: {$ref: '#/components/schemas/Vector'}
    Label:
      description: Up to 1,024 bytes. Labels from a table are strings.
      type: [string, number, boolean, 'null']
    NumberColumn:
      description: One number a row, or one for all rows.
      type: [array, number]
      items: {$ref: '#/components/schemas/Number'}
    LabelColumn:
      description: One label a row, or one for all rows.
      type: [array, string, number]
      items: {$ref: '#/components/schemas/Label'}
    Header:
      description: >-
        A header or key, matched exactly or else whatever its case and punctuation. The empty string
        reads no column for the role. A statistic that is named is the one that is analysed.
      type: string
    Method:
      type: string
      oneOf:
        - {const: propagated, description: 'Intervals average over pi0; `lfdr` uses its limit.'}
        - {const: elfdr, description: Both average over pi0.}
        - {const: limit, description: Both use the upper limit of pi0.}
        - {const: mle, description: Both use the estimate of pi0.}
        - {const: confidence, description: 'Ordinary intervals, and no `lfdr`.'}
        - {const: histogram, description: Efron's estimate from a smoothed histogram.}
        - {const: given, description: The `lfdr` column of the request.}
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

    Options:
      type: object
      properties:
        method:
          description: How a row's null mass is estimated. The default is `propagated`.
          $ref: '#/components/schemas/Method'
        level:
          description: >-
            The level of the rows' intervals and of the limits of `pi0`. The default is 0.95.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          examples: [0.9]
        tails:
          description: >-
            Two rising probabilities, which replace `level` for the rows' intervals. An end at 0 or
            1 is unbounded, and prints as null.
          type: array
          items: {type: number, minimum: 0, maximum: 1}
          minItems: 2
          maxItems: 2
          examples: [[0.05, 1]]
        shape:
          description: >-
            The default is `equal-tailed`. With `highest-density`, `lower` and `upper` bound the
            part of the set apart from the null value, and are null if there is none.
          type: string
          enum: [equal-tailed, highest-density]
        limit_level:
          description: >-
            The confidence of the upper limit of pi0 behind `lfdr` and `q_value`. The default is
            0.8.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        null_band:
          description: >-
            Effects within this many standard errors of the null value count as null, so an interval
            does not shut them out. The default is 0.25 with the grid, and otherwise 0.
          type: number
          minimum: 0
        draws:
          description: >-
            Simulate `propagated` with this many draws, in place of the exact answer. Draws times
            rows may be at most 1,000,000,000.
          type: integer
          minimum: 1
          maximum: 1000000
        seed:
          description: >-
            For `draws` and for the bootstrap. The same seed gives the same reply. The default is 0.
          type: integer
          minimum: 0
          maximum: 4294967295
        null_value:
          description: The effect under the null hypothesis. The default is 0.
          type: number
        fdr:
          description: The q-value at or below which `discovery` is true. The default is 0.05.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          examples: [0.1]
        alternative:
          description: >-
            The side on which real effects lie, and so the kind of `p`. The default is `two-sided`.
          $ref: '#/components/schemas/Alternative'
        locations:
          description: >-
            Known sizes of the real effects, in standard errors, in place of the default grid.
          type: array
          items: {type: number}
          minItems: 1
          maxItems: 100
          examples: [[2]]
        n_components:
          description: >-
            Fit this many components, the null included, with free locations in place of the grid.
          type: integer
          minimum: 2
          maximum: 8
        family:
          description: >-
            The statistic's density. The default is `folded-normal` for a two-sided `p`,
            `chi-square` for `chisq` and vectors, and otherwise `normal`, with t turned into z.
          $ref: '#/components/schemas/Family'
        null_model:
          description: >-
            The default is `theoretical`, N(0, 1). `empirical` estimates the null from the centre of
            the data.
          type: string
          enum: [theoretical, empirical]
        null_mean:
          description: The mean of a stated null, on the z scale.
          type: number
        null_sd:
          description: The standard deviation of a stated null, on the z scale.
          type: number
          exclusiveMinimum: 0
        p_max:
          description: Says that only rows with p at most this were sent. 1 means that all were.
          type: number
          exclusiveMinimum: 0
          maximum: 1
        pi0_uncertainty:
          description: >-
            Where the confidence distribution of pi0 comes from. The default is `likelihood`.
          type: string
          enum: [likelihood, bootstrap]
        fit:
          description: >-
            The `fit` of an earlier reply. The rows are scored against it, without refitting.
          $ref: '#/components/schemas/StoredFit'
        threshold:
          description: >-
            The effect size for `prob_above` and `prob_below`, which it adds to the default fields.
          type: number
        fields:
          description: >-
            The results that each row carries, in this order; or `all` that the data can give.
          anyOf:
            - {type: string, const: all}
            - type: array
              items: {$ref: '#/components/schemas/Field'}
              minItems: 1
          examples: [[lfdr, shrunk]]
        layout:
          description: Whether a JSON reply has `rows`, the default, or `columns`.
          type: string
          enum: [rows, columns]
        id_column:
          description: The column that holds `id`.
          $ref: '#/components/schemas/Header'
        group_column:
          description: >-
            The column that holds `group`. A table or records have no other way to give it.
          $ref: '#/components/schemas/Header'
        count_column:
          description: >-
            The column that holds `count`. A table or records have no other way to give it.
          $ref: '#/components/schemas/Header'
        estimate_column:
          description: The column that holds `estimate`.
          $ref: '#/components/schemas/Header'
        odds_ratio_column:
          description: The column that holds `odds_ratio`.
          $ref: '#/components/schemas/Header'
        se_column:
          description: The column that holds `se`.
          $ref: '#/components/schemas/Header'
        variance_column:
          description: The column that holds `variance`.
          $ref: '#/components/schemas/Header'
        covariance_column:
          description: The column that holds `covariance`.
          $ref: '#/components/schemas/Header'
        df_column:
          description: The column that holds `df`.
          $ref: '#/components/schemas/Header'
        t_column:
          description: The column that holds `t`.
          $ref: '#/components/schemas/Header'
        z_column:
          description: The column that holds `z`.
          $ref: '#/components/schemas/Header'
        p_column:
          description: The column that holds `p`.
          $ref: '#/components/schemas/Header'
        chisq_column:
          description: The column that holds `chisq`.
          $ref: '#/components/schemas/Header'
        lfdr_column:
          description: The column that holds `lfdr`.
          $ref: '#/components/schemas/Header'

    Record:
      description: >-
        One row. Other keys are passed over, and so are `group` and `count` unless `group_column`
        and `count_column` name them.
      type: object
      additionalProperties: true
      properties:
        estimate:
          description: The estimate of the effect, or a vector of them with `covariance`.
          anyOf:
            - $ref: '#/components/schemas/Number'
            - $ref: '#/components/schemas/Vector'
        odds_ratio:
          description: In place of `estimate`. Its log is analysed, and `se` is that of the log.
          $ref: '#/components/schemas/Number'
        se:
          description: The standard error of the estimate.
          $ref: '#/components/schemas/Number'
        variance:
          description: In place of `se`, its square.
          $ref: '#/components/schemas/Number'
        covariance:
          description: The covariance matrix of a vector estimate, up to 64 by 64.
          $ref: '#/components/schemas/Matrix'
        df:
          description: Degrees of freedom.
          $ref: '#/components/schemas/Number'
        t:
          description: A t statistic.
          $ref: '#/components/schemas/Number'
        z:
          description: A normal statistic.
          $ref: '#/components/schemas/Number'
        p:
          description: A p-value, not adjusted for multiplicity.
          $ref: '#/components/schemas/Number'
        chisq:
          description: A chi-square statistic, with `df`.
          $ref: '#/components/schemas/Number'
        lfdr:
          description: Local false discovery rates of your own, for `method=given`.
          $ref: '#/components/schemas/Number'
        count:
          description: How many equal rows this one stands for.
          $ref: '#/components/schemas/Number'
        id:
          description: A name for the row, which the reply repeats.
          $ref: '#/components/schemas/Label'
        group:
          description: Rows of each group are analysed apart from the others.
          $ref: '#/components/schemas/Label'

    Request:
      description: >-
        Options, with columns as top-level keys or records under `rows`. Record describes each
        column. A key that is none of these is an error, unless a `*_column` option names it or the
        body is a data frame as pandas writes it by default.
      allOf:
        - $ref: '#/components/schemas/Options'
        - type: object
          properties:
            rows:
              type: array
              items: {$ref: '#/components/schemas/Record'}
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
            id: {$ref: '#/components/schemas/LabelColumn'}
            group: {$ref: '#/components/schemas/LabelColumn'}

    Row:
      type: object
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/Label'}
        group: {$ref: '#/components/schemas/Label'}
        estimate:
          description: >-
            The estimate; for an odds ratio its log; the statistic if there is no estimate.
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
          description: The lower end of the interval that allows for the effect being null.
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
            The effect's posterior mean under the mixture, which corrects the winner's curse.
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
        skipped:
          description: Why the row was left out of the fit. Its results are null.
          type: string

    Columns:
      description: The members of Row, as arrays. `skipped` is there only if a row was left out.
      type: object
      additionalProperties: false
      properties:
        id: {type: array, items: {$ref: '#/components/schemas/Label'}}
        group: {type: array, items: {$ref: '#/components/schemas/Label'}}
        estimate: {type: array, items: {$ref: '#/components/schemas/Number'}}
        se: {type: array, items: {$ref: '#/components/schemas/Number'}}
        df: {type: array, items: {$ref: '#/components/schemas/Number'}}
        z: {type: array, items: {$ref: '#/components/schemas/Number'}}
        p: {type: array, items: {$ref: '#/components/schemas/Number'}}
        ci_lower: {type: array, items: {$ref: '#/components/schemas/Number'}}
        ci_upper: {type: array, items: {$ref: '#/components/schemas/Number'}}
        lower: {type: array, items: {$ref: '#/components/schemas/Number'}}
        upper: {type: array, items: {$ref: '#/components/schemas/Number'}}
        lfdr: {type: array, items: {$ref: '#/components/schemas/Number'}}
        q_value: {type: array, items: {$ref: '#/components/schemas/Number'}}
        discovery: {type: array, items: {type: [boolean, 'null']}}
        null_mass: {type: array, items: {$ref: '#/components/schemas/Number'}}
        mean: {type: array, items: {$ref: '#/components/schemas/Number'}}
        sd: {type: array, items: {$ref: '#/components/schemas/Number'}}
        median: {type: array, items: {$ref: '#/components/schemas/Number'}}
        includes_null: {type: array, items: {type: [boolean, 'null']}}
        prob_positive: {type: array, items: {$ref: '#/components/schemas/Number'}}
        prob_negative: {type: array, items: {$ref: '#/components/schemas/Number'}}
        lfsr: {type: array, items: {$ref: '#/components/schemas/Number'}}
        lfdr_lower: {type: array, items: {$ref: '#/components/schemas/Number'}}
        lfdr_upper: {type: array, items: {$ref: '#/components/schemas/Number'}}
        shrunk: {type: array, items: {$ref: '#/components/schemas/Number'}}
        prob_above: {type: array, items: {$ref: '#/components/schemas/Number'}}
        prob_below: {type: array, items: {$ref: '#/components/schemas/Number'}}
        radius: {type: array, items: {$ref: '#/components/schemas/Number'}}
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
            - const: p_disagrees
              description: The p column does not match the columns that were analysed.
            - const: few_df
              description: A long table of t statistics on few df, for which `family=t` is safer.
            - const: not_converged
              description: The search for the fit stopped short.
        detail: {type: string, description: 'What was seen, and what to do.'}
        row: {type: integer, description: 'A row that shows it, counted from 0.'}

    Estimate:
      type: object
      required: [estimate, lower, upper]
      properties:
        estimate: {type: number}
        lower: {type: number}
        upper: {type: number}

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
        null_value: {type: number}
        family: {$ref: '#/components/schemas/Family'}
        input:
          description: The header of each column that was read, by its role.
          type: object
          additionalProperties: {type: string}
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
        fit: {$ref: '#/components/schemas/StoredFit'}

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
            lfdr: {type: array, items: {$ref: '#/components/schemas/Number'}}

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

    Headers:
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
            headers: {$ref: '#/components/schemas/Headers'}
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
      description: A fit that can be stored and sent back. docs/stored-fits.md explains each member.
      type: object
      additionalProperties: false
      required: [version, family, alternative, model, 'n', null_value, null_mean, null_sd, p_max,
                 limit_level, lowest, highest, locations, mle, limit, nodes, q_by_lfdr,
                 adjusted_by_p]
      properties:
        version: {type: integer, const: 1}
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
        mle: {$ref: '#/components/schemas/Node'}
        limit: {$ref: '#/components/schemas/Node'}
        nodes:
          type: array
          items: {$ref: '#/components/schemas/Node'}
        q_by_lfdr: {$ref: '#/components/schemas/Knots'}
        adjusted_by_p: {$ref: '#/components/schemas/Knots'}

    Node:
      description: The best mixture at one value of pi0.
      type: object
      additionalProperties: false
      required: [logit_pi0, root, slope, at, weights]
      properties:
        logit_pi0:
          anyOf:
            - type: number
            - {type: string, enum: [minimum, maximum]}
        root: {type: number}
        slope: {type: number}
        at: {type: array, items: {type: integer}}
        weights: {$ref: '#/components/schemas/Numbers'}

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
        version: {type: string, examples: [0.1.0]}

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
        headers: {$ref: '#/components/schemas/Headers'}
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
              description: 415. The kind of body, its charset or its encoding is not read.
            - const: unknown_option
              description: 422. A name is not known. The detail gives the nearest.
            - const: invalid_option
              description: 422. An option has the wrong type, or is out of range.
            - const: conflicting_options
              description: 422. Two options have no meaning together, or one is given twice.
            - const: missing_column
              description: 422. A column that is needed, or named, was not found.
            - const: ambiguous_column
              description: 422. Two columns could have one role.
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
              description: 422. The table was visibly filtered. Send all rows, or set `p_max`.
            - const: invalid_fit
              description: 422. The `fit` is damaged or foreign.
            - const: limit_exceeded
              description: 422. The request is past a fixed limit, which the detail states.
            - const: queue_full
              description: 503. Too many requests are waiting.
            - const: memory_busy
              description: 503. Other requests hold the memory.
            - const: deadline_exceeded
              description: 503. The request ran past `--timeout`.
            - const: shutting_down
              description: 503. The server is stopping.
