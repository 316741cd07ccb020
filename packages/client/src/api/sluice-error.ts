import type { ErrorCode } from '@sluice/contracts/core';

/** The server's codes, those for a call with no usable answer, and any that a newer server may add. */
export type SluiceErrorCode = ErrorCode | 'network_error' | 'timeout' | 'unexpected_response' | (string & {});

export interface SluiceErrorFields {
  code: SluiceErrorCode;
  message: string;
  status?: number;
  detail?: string;
  businessCode?: number;
  requestId?: string;
  retryAfterSeconds?: number;
}

const brand = Symbol.for('@sluice/client SluiceError');

/** Why a call failed. It holds no part of the request, so logging it cannot leak a key. */
export class SluiceError extends Error {
  override name = 'SluiceError';
  readonly code: SluiceErrorCode;
  /** The HTTP status, or 0 when no answer came. */
  readonly status: number;
  readonly detail: string | undefined;
  readonly businessCode: number | undefined;
  readonly requestId: string | undefined;
  readonly retryAfterSeconds: number | undefined;

  /** Each CommonJS entry point has its own copy of this class, and a program may load both module formats. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && brand in value;
  }

  constructor(fields: SluiceErrorFields) {
    super(fields.message);
    Object.defineProperty(this, brand, { value: true });
    this.code = fields.code;
    this.status = fields.status ?? 0;
    this.detail = fields.detail;
    this.businessCode = fields.businessCode;
    this.requestId = fields.requestId;
    this.retryAfterSeconds = fields.retryAfterSeconds;
  }

  /** One line with the code and the detail. */
  describe(): string {
    return `${this.message} (${this.code}${this.detail ? `: ${this.detail}` : ''})`;
  }
}
