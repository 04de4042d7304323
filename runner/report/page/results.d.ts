// The JSON that the pages draw, as runner/report prints it.

type RungState = "passed" | "failed" | "unmeasured" | "unverified";
type Verdict = "passed" | "partial" | "failed" | "error";
type Triple = [number, number, number];

interface Points {
  points: number;
  pending_points: number;
  /** With those that are pending, and whose evidence holds. */
  proven_points: number;
  max_points: number;
}

interface Speed {
  percent: number;
  baseline: string;
  ms: number;
  baseline_ms: number;
}

interface Figures {
  case: string;
  bytes_per_second: number | null;
  footprint_bytes: number;
  relative_error: number;
}

interface Finding {
  severity: "error" | "advice";
  kind: string;
  line: number | null;
  header: string | null;
  other_line: number | null;
  other_header: string | null;
  threads: string[];
  case: string | null;
  message: string;
  grids?: FindingGrid[];
  steps?: FindingStep[];
}

interface FindingGrid {
  title: string;
  marks: string[];
  values: string[];
  names?: string[];
  legend: string;
}

interface FindingStep {
  line: number | null;
  header: string | null;
  thread: string | null;
  text: string;
}

interface Explanation extends Pick<Finding, "case" | "message" | "grids" | "steps"> {
  element: string | null;
  findings: Finding[];
  error: string | null;
}

interface Rung {
  name: string;
  state: RungState;
  pass_mark: number | null;
  provisional: boolean;
  evidence: { holds: boolean }[];
  reason: string | null;
}

interface Count {
  written: string | null;
  right: boolean;
  remark: string | null;
}

interface Result extends Points {
  exercise: string;
  file: string;
  backend: "gpu" | "sim";
  device: string | null;
  no_gpu: string | null;
  judged_by: string;
  seed: number;
  verdict: Verdict;
  error: string | null;
  cases_passed: number;
  rungs: Rung[];
  speed: Speed | null;
  timed_case: string | null;
  figures: Figures | null;
  summary: string | null;
  findings: Finding[];
  prediction: number | null;
  worksheet: { case: string; flops: Count; bytes: Count; regime: string | null }[];
  printed: string;
  notes: string[];
}

interface ExerciseScore extends Points {
  id: string;
  title: string;
  verdict: Verdict | null;
  stale: boolean;
  needs_gpu: boolean;
  rungs: { name: string; state: RungState | null }[];
  best_speed: Speed | null;
  figures: Figures | null;
  prediction: number | null;
  /** Of the course's solution for the highest rung that holds. */
  recorded: number | null;
}

interface LadderStep {
  exercise: string;
  percent: number | null;
  lecture: number | null;
  recorded: number | null;
  recorded_flops_per_second: number | null;
  arithmetic: string;
  flops: number;
  /** What the simulator counted of the student's file: a clause for each measure. */
  counted: Record<string, string>;
}

interface LabScore extends Points {
  id: string;
  title: string;
  track: boolean;
  holds_projects: boolean;
  complete: boolean;
  exercises: ExerciseScore[];
  questions: { asked: number; answered: number; right: number; unmarked: number };
  predictions: { asked: number; made: number };
  notebook_mistakes: string[];
  ladder: LadderStep[];
  ladder_baseline: string;
}

interface TimedKernel {
  exercise: string;
  author: "student" | "given" | "solution";
  provenance: "measured" | "recorded";
  rung: string | null;
  case: string;
  flops: number;
  intensity: number;
  ms: number;
  regime: string | null;
  percent_of_roof: number | null;
  predicted: string | null;
}

interface Roofline {
  device: string;
  roofs: {
    provenance: "measured" | "recorded" | "data_sheet";
    bytes_per_second: number;
    fp32_flops_per_second: number;
    tensor_type: string;
    tensor_flops_per_second: number | null;
  };
  kernels: TimedKernel[];
  notes: string[];
}

interface Overview extends Points {
  title: string;
  labs: LabScore[];
  recorded_on: string;
  ways_to_measure: string;
  roofline: Roofline;
}

interface Picture {
  argument: string;
  stage: string;
  url: string;
}

/** One warp's request to memory. The offsets are in bytes, and null for an idle lane. */
interface WarpAccess {
  space: "global" | "shared";
  load: boolean;
  buffer: string;
  block: Triple;
  warp: number;
  bytes_per_lane: number;
  offsets: (number | null)[];
  cost: number;
  ideal_cost: number;
}

interface LineCost {
  line: number;
  requests: { requests: number; cost: number; ideal_cost: number; worst: WarpAccess }[];
  divergent_branches: number;
}

interface AnnotatedSource {
  text: string;
  result: Result;
  case: string;
  lines: LineCost[];
}

/** A finding as the history keeps it, with the text that its line had. */
interface Diagnosis extends Finding {
  code: string;
}

interface Version {
  name: string;
  time: number;
  verdict: Verdict;
  device: string;
  speed: Speed | null;
  hypothesis: string | null;
  prediction: number | null;
  timed_case: string | null;
  counted_case: string | null;
  counts: Record<string, number>;
  counts_in_words: string | null;
  diff: string | null;
  diagnoses: Diagnosis[];
}

/** Its own hypothesis and prediction are those that no version has followed yet. */
interface Story {
  exercise: string;
  title: string;
  signature: string;
  stale: boolean;
  hypothesis: string | null;
  prediction: number | null;
  versions: Version[];
  count_names: Record<string, string>;
  notes: string;
  mistakes: string[];
}

interface ReportData {
  overview: Overview;
  galleries: { exercise: string; stale: boolean; pictures: Picture[] }[];
  sources: AnnotatedSource[];
  stories: Story[];
}
