/** Someone's initials. Their name is always beside it, so a screen reader skips it. */
export const Avatar = ({ name, isStaff = true }: { name: string; isStaff?: boolean }) => (
  <span className="avatar" data-staff={isStaff} aria-hidden>
    {name.split(' ').map(([initial]) => initial)}
  </span>
)
