/** GitHub gave no usable answer. The message is safe to show; no request, and so no token, is attached. */
export class GitHubError extends Error {
  override name = 'GitHubError';
  /** Set when a rate limit forbids asking before then. */
  readonly limitedUntilMs: number | undefined;

  constructor(message: string, limitedUntilMs?: number) {
    super(message);
    this.limitedUntilMs = limitedUntilMs;
  }
}

/** GitHub works, but not with this token for this repository. The message is GitHub's own. */
export class TokenRefusedError extends GitHubError {
  override name = 'TokenRefusedError';

  /** For callers, who are not to learn the server's IP address or the page of the operator's token. */
  get publicMessage(): string {
    return this.message.replace(/https?:\/\/\S+|\b\d+(?:\.\d+){3}\b|\b[\da-f]+(?::[\da-f]*){2,}/gi, '…');
  }
}
