import { StoryseamError } from "@storyseam/core";
import { decodeXML } from "entities/decode";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { parseClock } from "./clock.ts";
import { MAX_DEPTH } from "./json.ts";
import { lineOf, problemAt, quoted } from "./problem.ts";

/** An element, named without its namespace prefix. Text and elements keep their order. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (XmlElement | string)[];
  /** Where its tag opens in the text. */
  offset: number;
}

type ParsedNode = Record<string | symbol, unknown>;

/** The document, as an element whose child is the root. */
export function parseXml(text: string): XmlElement {
  const entity = text.indexOf("<!ENTITY");
  if (entity >= 0) throw problemAt(lineOf(text, entity), "XML that declares entities is not read");
  // A declaration must come first, but blank lines above one do no harm.
  const xml = text.replace(/<\?xml[^<>\n]{0,200}\?>/, (declaration) => " ".repeat(declaration.length));
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) throw problemAt(verdict.err.line - 1, `not valid XML: ${quoted(verdict.err.msg)}`);
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    removeNSPrefix: true,
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    captureMetaData: true,
    maxNestedTags: MAX_DEPTH,
  });
  try {
    return { name: "", attributes: {}, children: parser.parse(xml).map(childOf), offset: 0 };
  } catch (error) {
    throw new StoryseamError(`cannot read the XML: ${quoted((error as Error).message)}`);
  }
}

function childOf(node: ParsedNode): XmlElement | string {
  const name = Object.keys(node).find((key) => key !== ":@") ?? "";
  if (name === "#text") return decodeXML(String(node[name]));
  const attributes = Object.entries(node[":@"] ?? {}).map(([key, value]) => [key, decodeXML(String(value))]);
  const place = node[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number } | undefined;
  return {
    name,
    attributes: Object.fromEntries(attributes),
    children: (node[name] as ParsedNode[]).map(childOf),
    offset: place?.startIndex ?? 0,
  };
}

/** The outermost elements of a name, at any depth. */
export function elementsNamed(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.flatMap((child) =>
    typeof child === "string" ? [] : child.name === name ? [child] : elementsNamed(child, name),
  );
}

/** A time that an element of the given text must have. */
export function timeAttribute(element: XmlElement, name: string, text: string): number {
  const seconds = parseClock(element.attributes[name]?.trim() ?? "");
  if (!Number.isNaN(seconds)) return seconds;
  throw problemAt(lineOf(text, element.offset), `<${element.name}> has no valid ${name}`);
}
