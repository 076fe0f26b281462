/** Every failure code, with whose side the cause is on. Codes are public: add, never rename. */
const causes = {
  unknown_argument: 'call',
  invalid_argument: 'call',
  invalid_expression: 'call',
  game_not_found: 'call',
  ambiguous_game_reference: 'call',
  profile_not_found: 'call',
  profiles_not_configured: 'call',
  launch_input_not_declared: 'call',
  launch_input_invalid: 'call',
  timeout_out_of_range: 'call',
  tool_not_found: 'call',
  ambiguous_tool: 'call',
  resource_not_found: 'call',
  too_large: 'call',
  cancelled: 'call',

  config_invalid: 'config',
  launch_mode_incompatible: 'config',
  launch_spec_unresolvable: 'config',
  spec_too_large: 'config',
  stop_unsupported: 'config',
  kill_unsupported: 'config',
  blocked_by_policy: 'config',

  spawn_failed: 'environment',
  endpoint_unavailable: 'environment',
  stale_bridge_credential: 'environment',
  action_failed: 'environment',
  action_timed_out: 'environment',
  bridge_auth_failed: 'environment',
  login_failed: 'environment',
  file_error: 'environment',
  internal_error: 'environment',

  exited_during_start: 'game',
  game_exited: 'game',
  game_error: 'game',
  unsupported: 'game',
  expectation_failed: 'game',

  game_not_running: 'state',
  bridge_not_connected: 'state',
  connection_lost: 'state',
  call_timed_out: 'state',
  wait_timed_out: 'state',
  operation_in_progress: 'state',
  external_instance_detected: 'state',
  blocked_unknown_state: 'state',
  blocked_by_attention: 'state',
  blocked_by_active_runtime_owner: 'state',
  attention_not_acknowledged: 'state',
} as const;

export type ErrorCode = keyof typeof causes;

export const ERROR_CODES = Object.keys(causes) as ErrorCode[];

export type NextAction =
  { tool: string; arguments: Record<string, unknown>; reason: string } | { command: string; reason: string };

export function nextAction(
  tool: string,
  gameId: string | undefined,
  reason: string,
  more: Record<string, unknown> = {},
): NextAction {
  return { tool, arguments: { gameId, ...more }, reason };
}

export class GabsError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
    readonly nextActions: NextAction[] = [],
  ) {
    super(message);
  }

  /** A copy that knows more. Errors are shared between waiters, so they are never changed in place. */
  with(details: Record<string, unknown>, nextActions: NextAction[] = this.nextActions): GabsError {
    return new GabsError(this.code, this.message, { ...this.details, ...details }, nextActions);
  }

  toResult(): Record<string, unknown> {
    return {
      code: this.code,
      message: this.message,
      causeClass: causes[this.code],
      ...this.details,
      ...(this.nextActions.length > 0 && { nextActions: this.nextActions }),
    };
  }
}

const fileAdvice: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'The disk quota is used up. Free some space and try again.',
  EFBIG: 'The file size limit was reached. Raise it and try again.',
  EROFS: 'The folder is read-only. Make it writable, or choose another with --configDir.',
  EACCES: 'Permission was denied. Fix the permissions, or choose another folder with --configDir.',
  EPERM: 'Permission was denied. Fix the permissions, or choose another folder with --configDir.',
};

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode<Code extends ErrorCode>(
  error: unknown,
  ...codes: Code[]
): error is GabsError & { code: Code } {
  return error instanceof GabsError && codes.includes(error.code as Code);
}

export function toGabsError(error: unknown): GabsError {
  if (error instanceof GabsError) return error;

  if (error instanceof Error && 'syscall' in error) {
    const advice = fileAdvice[systemCode(error) ?? ''] ?? 'Check that path and try again.';
    return new GabsError('file_error', `${error.message}. ${advice}`, { osError: systemCode(error) });
  }
  return new GabsError('internal_error', `${messageOf(error)}. This is a fault in GABS; please report it.`);
}

/** For what was thrown once a caller's signal had aborted, whose reason may be anything. */
export const asCancelled = (thrown: unknown): GabsError =>
  thrown instanceof GabsError ? thrown : new GabsError('cancelled', 'The request was cancelled.');
