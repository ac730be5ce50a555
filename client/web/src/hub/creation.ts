// Asks the hub for a match, and goes to it.

import { useEffect, useState } from "preact/hooks";

import { type NewMatch, Refusal, createMatch } from "./api";
import { capitalised } from "./words";

const NO_ANSWER = "The hub did not answer. Check your connection, and try again.";

export function useCreation() {
  const [isBusy, setBusy] = useState(false);
  const [complaint, setComplaint] = useState("");
  useEffect(() => {
    // Back may bring this page out of the browser's cache as it was left, which is busy.
    const rest = () => setBusy(false);
    addEventListener("pageshow", rest);
    return () => removeEventListener("pageshow", rest);
  }, []);

  const create = (wanted: NewMatch) => {
    if (isBusy) return;
    setBusy(true);
    setComplaint("");
    createMatch(wanted).then(
      (link) => location.assign(link),
      (error: unknown) => {
        setComplaint(error instanceof Refusal ? capitalised(error.message) : NO_ANSWER);
        setBusy(false);
      },
    );
  };
  return { create, isBusy, complaint };
}
