/** A button for each change of the agent's. */
export const Undo = ({ draft }) => (
  <div data-field="undo">
    {draft.changes.map(({ field }) => (
      <button key={field} type="button" name={field} onClick={() => draft.revert(field)}>
        Undo
      </button>
    ))}
  </div>
)
