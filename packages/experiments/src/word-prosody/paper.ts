/** A classifier of the paper, by the classes of feature that it has. */
interface PaperClassifier {
  name: string;
  classes: string[];
  /** On TDT3 VOA Mandarin. */
  accuracy: number;
  /** Its column of Table 1: each class in the order removed, and the accuracy without it and those before. */
  removals: Record<string, number>;
}

const PROSODY = ["pitch", "intensity", "duration", "silence"];

/** The last has every feature. */
export const CLASSIFIERS: PaperClassifier[] = [
  {
    name: "prosody",
    classes: PROSODY,
    accuracy: 0.958,
    removals: { silence: 0.894, intensity: 0.822, pitch: 0.64 },
  },
  { name: "text + silence", classes: ["text", "silence"], accuracy: 0.955, removals: { silence: 0.755 } },
  {
    name: "combined",
    classes: [...PROSODY, "text"],
    accuracy: 0.97,
    removals: { silence: 0.915, intensity: 0.864, pitch: 0.77 },
  },
];
