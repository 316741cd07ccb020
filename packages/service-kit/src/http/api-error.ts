import {
  errorCatalogue,
  type Bilingual,
  type ErrorBody,
  type ErrorCode,
  type Language,
} from '@sluice/contracts/core';

export interface ApiErrorOptions {
  /** Replaces the catalogue's text. */
  message?: Bilingual;
  /** Names the field or the cause. */
  detail?: string | Bilingual;
  retryAfterSeconds?: number;
  /** For the log; never shown to the caller. */
  cause?: unknown;
}

/** An error with a stable code and a text that the caller may see. */
export class ApiError extends Error {
  override name = 'ApiError';
  readonly code: ErrorCode;
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;
  readonly #options: ApiErrorOptions;

  constructor(code: ErrorCode, options: ApiErrorOptions = {}) {
    super(code, { cause: options.cause });
    this.code = code;
    this.status = errorCatalogue[code].status;
    const retryAfterSeconds =
      options.retryAfterSeconds ?? (this.status === 429 || code === 'unavailable' ? 1 : undefined);
    this.retryAfterSeconds =
      retryAfterSeconds === undefined ? undefined : Math.max(1, Math.ceil(retryAfterSeconds));
    this.#options = options;
  }

  toBody(language: Language): ErrorBody {
    const definition = errorCatalogue[this.code];
    const { message = definition, detail } = this.#options;
    return {
      error: {
        code: this.code,
        message: message[language],
        detail: typeof detail === 'object' ? detail[language] : detail,
        businessCode: definition.businessCode,
      },
    };
  }
}

/** 400 `invalid_body` for one field. The detail reads `<field>: <cause>`, as schema errors do. */
export function invalidField(field: string, cause: Bilingual): ApiError {
  return new ApiError('invalid_body', {
    detail: { en: `${field}: ${cause.en}`, zh: `${field}: ${cause.zh}` },
  });
}
