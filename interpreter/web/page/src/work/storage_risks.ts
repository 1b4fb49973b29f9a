// A browser may delete a page's storage, or lose track of it. This asks it not to, and says what may still happen.

export interface StorageRisk {
  text: string;
  /** It can happen to a careful user with a half-empty disk, so it is worth a notice. */
  isLikely: boolean;
}

// No feature tells these policies apart, so the browser's name has to.
const isWebKit = () => /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);
const isFirefox = () => /Firefox\//.test(navigator.userAgent);

/** A page that came over plain HTTP has no `navigator.storage`, and some frames may not use it. */
async function ask(question: "persist" | "persisted"): Promise<boolean> {
  try {
    return await navigator.storage[question]();
  } catch {
    return false;
  }
}

/** Firefox puts the question to the user, and so doesn't answer until the user has. */
export const askToPersist = (): Promise<boolean> => ask("persist");

export async function storageRisks(): Promise<StorageRisk[]> {
  const risks: StorageRisk[] = [];
  if (isFirefox() && location.protocol === "file:")
    risks.push({ text: "Firefox won't find your work if you move or rename this page's file.", isLikely: true });
  if (await ask("persisted")) return risks;
  if (isWebKit())
    risks.push({ text: "Safari may delete your work if you don't open this page for a week.", isLikely: true });
  else risks.push({ text: "This browser may delete your work if your disk gets full.", isLikely: false });
  return risks;
}
