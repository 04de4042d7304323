// The JSON that only the browser lab's server sends.

interface LabStatus {
  /** Changes whenever a file of the workspace does, and when a check starts or ends. */
  revision: string;
  /** Changes whenever a draft does. */
  drafts: string;
  checking: string | null;
  /** What the far side is doing with that file, once the simulator has passed it. */
  far_step: string | null;
}

/** Text that has been typed and not saved. */
interface Draft {
  /** A file's path in the workspace; for an entry of a notebook, then "#" and the entry's name. */
  subject: string;
  tab: string;
  /** In milliseconds. It rises with each version. */
  time: number;
  /** Of the page, where it was typed. */
  view: string;
  /** The version of the subject that the typing began from. */
  base: string;
  /** Null once it is withdrawn. */
  text: string | null;
}

interface Saved {
  text: string;
  version: string;
}

/** An entry of a notebook. */
interface Field extends Saved {
  subject: string;
}

interface WorksheetEntry {
  case: string;
  flops: Field;
  bytes: Field;
  regime: Field;
}

interface Prediction {
  /** What it is a percentage of. */
  baseline: string;
  is_awaited: boolean;
  asks_hypothesis: boolean;
  percent: Field;
  hypothesis: Field;
}

interface Checked {
  /** Of the file, under "", and of each header. */
  texts: Record<string, string>;
  result: Result;
}

interface Exercise {
  id: string;
  lesson: string;
  hints: string[];
  hints_left: number;
  /** Empty until it has been passed. */
  solutions: { rung: string; text: string }[];
  /** These two are a project's. The notes are named from the exercise's folder, as headers are. */
  story: Story | null;
  notes: string | null;
  headers: string[];
  /** Null if it is never timed. */
  prediction: Prediction | null;
  worksheet: WorksheetEntry[];
  checked: Checked | null;
  pictures: { argument: string; stage: string; path: string; version: string }[];
  pictures_are_old: boolean;
}

interface Question {
  id: string;
  ask: string;
  choices: string[];
  answer: Field;
  /** These two are null until it is answered, and in a course with no key. */
  right: boolean | null;
  explanation: string | null;
}

/** One warp at one instruction of the traced line. Masks have bit n set for lane n. */
interface WarpStep {
  launch: number;
  block: Triple;
  warp: number;
  turn: number;
  active_lanes: number;
  taken_lanes: number | null;
  access: WarpAccess | null;
}

interface RingTile {
  line: number;
  rows: number;
  row_bytes: number;
  element_bytes: number;
  swizzle_bytes: number;
  pieces: number[][];
}

interface Ring {
  stages_in_flight: number;
  tiles: RingTile[];
  roles: string[];
  steps: {
    role: number;
    action: "load" | "wait" | "multiply" | "arrive" | "store";
    stage: number | null;
    line: number;
  }[];
  cut_short: boolean;
}

interface Trace {
  case: string | null;
  error: string | null;
  lines: LineCost[];
  steps: WarpStep[];
  ring: Ring;
  cut_short: boolean;
}

/** What fills the window below the top bar. */
interface View {
  element: HTMLElement;
  /** Called when it is shown, and again whenever the workspace has changed. */
  refresh(overview: Overview, status: LabStatus): Promise<void> | void;
  /** While it waits for a check, a refresh would only slow that down. */
  isChecking?: boolean;
  /** Called with each status that comes while it waits for a check. */
  followCheck?(status: LabStatus): Promise<void>;
  /** Called when a draft has changed. */
  show?(): void;
  /** Called before another view takes its place. */
  leave?(): void;
}

/** A text that a class's host has stored. Times are in seconds since 1970. */
interface StoredVersion {
  number: number;
  /** An exercise, or a lab for its notebook. */
  subject: string;
  is_notebook: boolean;
  arrived: number;
  seen: number;
  state: "saved" | "wrong" | "handed_in" | "correct";
  verdict: Verdict | null;
  rung: string | null;
  points: number;
  pending_points: number;
  percent: number | null;
  finding: string | null;
  message: string | null;
  line: number | null;
}

interface Standing {
  rule: string;
  closed_labs: string[];
  counted: StoredVersion[];
}

interface ExerciseBoard {
  exercise: string;
  title: string;
  baseline: string;
  entrants: number;
  rows: { rank: number; name: string; percent: number; ms: number; is_you: boolean }[];
}

interface Leaderboard {
  device: string | null;
  you: string | null;
  exercises: ExerciseBoard[];
}
