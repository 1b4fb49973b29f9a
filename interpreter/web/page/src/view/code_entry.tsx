import type { CodeEntryBlock } from "../../program";

function Block({ kind, text, fileName }: CodeEntryBlock) {
  if (kind === "heading") return <h3>{text}</h3>;
  if (kind === "paragraph") return <p>{text}</p>;
  return (
    <figure>
      {kind === "file" && <figcaption>{fileName}</figcaption>}
      <pre>{text}</pre>
    </figure>
  );
}

/** The page of the manual that explains one kind of problem. */
export function CodeEntry({ blocks }: { blocks: CodeEntryBlock[] }) {
  return (
    <div class="code-entry wide">
      {blocks.map((block, index) => (
        <Block key={index} {...block} />
      ))}
    </div>
  );
}
