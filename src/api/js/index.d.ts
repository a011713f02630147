/** What a file would hold: a diagram, SFEN, KIF, KI2, CSA, JKF or a table. Bytes are UTF-8 or CP932. */
export type Input = string | Uint8Array | ArrayBuffer;
/** Moves in any notation. */
export type Moves = string | readonly string[];
export type Side = "sente" | "gote";
export type Verdict = "mate" | "nomate" | "unknown";
export type Grade = "sound" | "blemished" | "unsound";

export interface Progress {
  /** Problems finished. The rest is of the search in hand. */
  done: number;
  nodes: number;
  seconds: number;
  /** Thousandths of the memory in use. */
  hashfull: number;
}

/** Any other option of the command is passed on, named as `maxPlies`, `max_plies` or `"max-plies"`. */
export interface Options {
  /** Ends the call at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** About ten times a second. */
  onProgress?: (progress: Progress) => void;
  /** A line that the program would write to standard error. */
  onNote?: (note: string) => void;
  /** With `proof`: the text that `verify` checks. */
  onProof?: (proof: string) => void;
  /** The cap in MiB: by default 512 in a browser, and up to 1024 under node. */
  memory?: number;
  /** A cap, which always holds: a call has one thread. */
  threads?: number;
  game?: string;
  turn?: Side;
  /** Give the defender every unused piece (残り全部). */
  rest?: boolean;
  /** Adds `notated` to the row. */
  notation?: "japanese" | "usi" | "western";
  /** Of notes, errors and words; rows are the same in both. By default "en". */
  lang?: "en" | "ja";
  [option: string]: unknown;
}

export interface SearchOptions extends Options {
  attacker?: Side;
  /** Seconds for each problem. By default there is no limit. */
  time?: number;
  nodes?: number;
  classical?: boolean;
  proof?: boolean;
}

export interface SolveOptions extends SearchOptions {
  length?: "book" | "strict" | "any";
  shortest?: boolean;
  maxPlies?: number;
}

export interface HelpmateOptions extends Omit<SearchOptions, "classical" | "proof"> {
  maxPlies?: number;
  /** How many solutions to give; by default 4. */
  lines?: number;
}

export interface AuditOptions extends SearchOptions {
  /** Also look for pieces that do nothing (飾り駒). */
  idle?: boolean;
  firstFlaw?: boolean;
  exhaustive?: boolean;
}

export interface MovesOptions extends Options {
  checks?: boolean;
  from?: string;
  to?: string;
}

export interface RunOptions extends SolveOptions, HelpmateOptions, AuditOptions, MovesOptions {
  /** Each row as soon as it is ready. */
  onRow?: (row: Row) => void;
}

/** A line of `tsume COMMAND --json`. The manual has every field. */
export interface Row {
  id: string;
  /** The exit status that this problem alone would give. */
  status: number;
  [field: string]: any;
}

/** What any call gives for a problem that cannot be read or answered. */
export interface ErrorRow extends Row {
  verdict: "error";
  message: string;
  file_line?: number;
}

export interface PositionRow extends Row {
  game: string;
  sfen: string;
  title?: string;
  notated?: string[];
}

export interface SolveRow extends PositionRow {
  verdict: Verdict;
  /** In USI; empty unless it is a mate. */
  line: string[];
  plies: number | null;
  /** Above `plies` only for a 変長. */
  longest: number | null;
  /** True only if it is proved that no quicker mate exists. */
  shortest: boolean;
  /** The attacker's hand at the end, as in SFEN. */
  spare: string;
  /** For a no-mate that holds only within `maxPlies`. */
  within?: number;
  /** What ended the search early. */
  limit?: string;
  nodes: number;
  seconds: number;
}

export interface HelpmateRow extends PositionRow {
  verdict: Verdict;
  /** In USI; empty unless it is a mate. */
  line: string[];
  plies: number | null;
  /** How many shortest solutions there are; null if the verdict is unknown. */
  solutions: number | null;
  /** There are too many to count. */
  at_least?: true;
  sound: boolean | null;
  spare?: string;
  /** The next solutions, and the ply at which each parts from the first. */
  others?: { ply: number; line: string[] }[];
  attacker: "sente" | "gote";
  within?: number;
  /** For an unknown: there is no mate within so many plies. */
  none_within?: number;
  limit?: string;
  nodes: number;
  seconds: number;
}

export interface TreeNode {
  node: number;
  move?: string;
  plies?: number;
  next?: TreeNode[];
  /** The node that has this position's moves. */
  same_as?: number;
  [field: string]: any;
}

export interface TreeRow extends SolveRow {
  tree?: TreeNode;
}

export interface TryRow extends SolveRow {
  try?: {
    moves: string[];
    verdict: Verdict;
    line?: string[];
    refutation?: string;
    [field: string]: any;
  };
}

export interface Finding {
  kind: string;
  grade?: Grade | null;
  reason?: string;
  ply: number;
  move: string | null;
  /** From the problem's position. */
  line: string[];
  square?: string;
  message?: string;
}

export interface AuditRow extends SolveRow {
  /** Null while anything is undecided. */
  sound: boolean | null;
  grade: Grade | null;
  findings: Finding[];
}

export interface BrinkmateRow extends PositionRow {
  /** "mate" if checks alone do it. */
  verdict: "brinkmate" | "mate" | "none" | "unknown";
  plies: number | null;
  line: string[];
  shortest: boolean;
  /** The mate that is threatened at the end of the line. */
  threat?: string[];
  /** Every reply there, grouped by its mate. */
  defences?: { result: "mate" | "threat" | "futile" | "open"; moves: string[]; line?: string[] }[];
  /** For a "none" that holds only within `maxPlies`. */
  within?: number;
  limit?: string;
  nodes: number;
  seconds: number;
}

export interface ReviewEvent {
  /** The moves played before. */
  ply: number;
  side: "sente" | "gote";
  kind: "mate" | "missed-mate" | "threatmate" | "brinkmate" | "missed-defence";
  played?: string;
  line?: string[];
  shortest?: boolean;
  defences?: string[];
}

export interface ReviewRow extends PositionRow {
  events: ReviewEvent[];
  /** Events that the limits left undecided. */
  open: ReviewEvent[];
  whole: boolean;
  nodes: number;
  seconds: number;
}

export interface MarkRow extends SolveRow {
  correct: boolean | null;
  findings: Finding[];
}

export interface MovesRow extends PositionRow {
  verdict?: undefined;
  moves: string[];
}

export interface CheckmateRow extends PositionRow {
  verdict?: undefined;
  checkmate: boolean;
  in_check: boolean;
  replies: string[];
}

export interface VerifyRow extends Row {
  valid: boolean;
  verdict?: "mate" | "nomate";
  /** Why it is not valid. */
  message?: string;
}

export interface Result {
  /** The program's exit status: 0, 1 for a negative answer, 2 for bad input, 3 for something unknown. */
  status: number;
  rows: Row[];
  /** The output under `to`, `table` or `json: false`. */
  text: string;
  /** The same as a file holds it: CP932 for `kif` and `ki2`, else UTF-8. */
  bytes: Uint8Array;
  notes: string[];
  proofs: string[];
  /** What is wrong with the first bad problem. */
  error: string | null;
}

/** A command or option that is refused, several problems in place of one, or bad input to `convert`. */
export class TsumeError extends Error {}

/** Searches for a mate (詰み). */
export function solve(input: Input, options?: SolveOptions): Promise<SolveRow | ErrorRow>;
/** Solves, with every defence (変化), or every try and its refutation. */
export function tree(input: Input, options?: SolveOptions): Promise<TreeRow | ErrorRow>;
/** Solves, and says how these moves mate or what refutes them (紛れ). */
export function tryMoves(
  input: Input,
  moves: Moves,
  options?: SolveOptions,
): Promise<TryRow | ErrorRow>;
/** A composer's soundness report. */
export function audit(input: Input, options?: AuditOptions): Promise<AuditRow | ErrorRow>;
/** The shortest helpmates (協力詰), counted. */
export function helpmate(input: Input, options?: HelpmateOptions): Promise<HelpmateRow | ErrorRow>;
/** The quickest forced brinkmate (必至). */
export function brinkmate(input: Input, options?: SolveOptions): Promise<BrinkmateRow | ErrorRow>;
/** A game's mates, threatmates and brinkmates, made and missed. */
export function review(input: Input, options?: SearchOptions): Promise<ReviewRow | ErrorRow>;
/** Is this answer right? */
export function mark(
  input: Input,
  moves: Moves,
  options?: AuditOptions,
): Promise<MarkRow | ErrorRow>;
/** The legal moves. */
export function moves(input: Input, options?: MovesOptions): Promise<MovesRow | ErrorRow>;
/** Is the side to move mated? */
export function checkmate(input: Input, options?: Options): Promise<CheckmateRow | ErrorRow>;
/** Checks a proof, without a search. */
export function verify(proof: Input, options?: Options): Promise<VerifyRow | ErrorRow>;
/** Writes every record in another format: CP932 bytes for `kif` and `ki2`, else a string. */
export function convert<Format extends string>(
  input: Input,
  to: Format,
  options?: Options,
): Promise<
  Format extends "kif" | "ki2" ? Uint8Array : string extends Format ? string | Uint8Array : string
>;
/** Any command of the library, on any number of problems. */
export function run(command: string, input?: Input, options?: RunOptions): Promise<Result>;
