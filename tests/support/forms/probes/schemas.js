const TYPES = `text search tel url email password hidden date month week time datetime-local number range color checkbox
  radio file submit image reset button nonsense`.split(/\s+/);

/** A probe that notes the schema of each of these forms. */
const schemasOf =
  (...forms) =>
  async ({ noteSchema }) => {
    for (const controls of forms) await noteSchema(controls);
  };

const inputs = (type, ...attributes) => attributes.map((attribute) => `<input name=a type=${type} ${attribute}>`);

export default {
  'every type of input': schemasOf(
    TYPES.map((type) => `<input name=${type} type=${type}>`).join(''),
    TYPES.map((type) => `<input name=${type} type=${type} required pattern=a toolparamdescription=D>`).join(''),
    TYPES.map((type) => `<input name=${type} type=${type} readonly>`).join(''),
    '<input name=a minlength=1 maxlength=3 placeholder=P title=T toolparamtitle=U value=V><input name=b type=email multiple>',
  ),

  'elements other than inputs': schemasOf(
    '',
    '<textarea name=a required pattern=a></textarea><textarea name=b readonly></textarea><select name=c readonly></select>',
    '<output name=a></output><button name=b></button><fieldset name=c></fieldset><object name=d></object>',
    ...['output', 'button', 'fieldset', 'object'].map((tag) => `<input name=a><${tag} name=a></${tag}>`),
    '<input name=a><input name=a type=image>',
  ),

  names: schemasOf(
    '<input><input id=a><input name=""><input name=" ">',
    '<input type=checkbox>',
    '<input name=" a "><input name="&nbsp;b&#x2003;"><input name="c d"><input name="e[]"><input name=ñ>',
    '<input name=b><input name=2><input name=1><input name=__proto__ required><input name=constructor>',
    '<input name=elements><input name=getAttribute><input name=hasAttribute><input name=name><input name=isConnected>',
    '<input name=a><input name=a><input name=b type=radio><input name=b><input name=c type=hidden><input name=c type=checkbox>',
    '<input name=a disabled><input name=b><input name=a>',
  ),

  'disabled and hidden controls': schemasOf(
    '<fieldset disabled><legend><input name=a></legend><input name=b></fieldset><input name=c disabled>',
    '<input name=a hidden><div inert><input name=b></div><datalist><input name=c></datalist>',
    '<input name=a type=checkbox value=1><input name=a type=checkbox value=2 disabled>',
  ),

  patterns: schemasOf(
    ...inputs('text', 'pattern=""', 'pattern="("', 'pattern="[a-z-]"', 'pattern="a)(b"', 'pattern="\\d+"'),
  ),

  'limits and steps': schemasOf(
    ...['number', 'range'].flatMap((type) =>
      inputs(
        type,
        ...[
          'min=1 max=9',
          'min=9 max=1',
          'min=200',
          'min=x max=""',
          'min=" 1" max=+2',
          'min=1e2 max=1E3',
          'min=.5 max=5.',
        ],
        ...[
          'step=any',
          'step=ANY',
          'step=0',
          'step=-1',
          'step=x',
          'step=0.1 min=0.3',
          'step=2 min=1',
          'step=2 value=1',
        ],
        ...[
          'step=2 min=2 value=1',
          'step=0.01 min=-19.99',
          'min=0.123456789',
          'step=1e-7',
          'max=12345678901',
          'min=-0',
        ],
      ),
    ),
    ...['time', 'datetime-local'].flatMap((type) =>
      inputs(type, 'step=any', 'step=0.5', 'step=0.9999', 'step=1', 'step=59', 'step=60', 'step=90', 'step=0'),
    ),
    ...inputs('date', 'min=2027-01-01 max=2027-12-31 step=7'),
  ),

  choices: schemasOf(
    '<select name=a required><option value="">Choose<option>  Two \n words <option disabled value=3 label=L>Three</select>',
    '<select name=a multiple><optgroup label=G><option>1<option>1</optgroup><option></select><select name=b></select>',
    '<label><input type=radio name=a value=1 toolparamdescription=D>One</label><input type=radio name=a required>',
    '<label><input type=radio name=a value=1>Alone</label>',
    '<label><input type=checkbox name=a value=1>One</label><input type=checkbox name=a aria-description=D required>',
  ),

  "a group's description": schemasOf(
    ...[
      '<fieldset toolparamdescription=D><legend>L</legend>@@</fieldset>',
      '<fieldset><legend>L</legend>@@</fieldset>',
      '<fieldset toolparamdescription=Outer><fieldset>@@</fieldset></fieldset>',
      '<fieldset toolparamdescription=Outer><fieldset toolparamdescription=Inner>@</fieldset><p>@</p></fieldset>',
      '<fieldset toolparamdescription=D>@</fieldset>@',
      '<fieldset toolparamdescription=D>@</fieldset>',
    ].flatMap((html) => ['radio', 'checkbox'].map((type) => html.replaceAll('@', `<input name=a type=${type}>`))),
  ),

  labels: schemasOf(
    '<label> First\n name <input name=a> <b>here</b> </label>',
    '<label for=a>One</label><label for=a> </label><label>Two <input id=a name=a></label>',
    '<label for=a></label><label for=a></label><input id=a name=a aria-description=D>',
    '<label for=a></label><input id=a name=a aria-description=" D ">',
    '<label>L<select name=a><option>O</select><button>B</button><output>U</output><meter>M</meter><progress>P</progress></label>',
    '<label>&nbsp;L<style>b{}</style><!-- c --><span hidden>H</span><br>M<img alt=I>&#x3000;<textarea name=a>T</textarea></label>',
    '<label>L<input name=a toolparamdescription=" D "></label><label>M<input name=b toolparamdescription=""></label>',
    '<input name=a aria-label=L><p id=p>P</p><input name=b aria-labelledby=p aria-describedby=p>',
    '<label>When<input name=a type=date></label>',
  ),

  async 'controls and labels outside the form'({ mount, list, note }) {
    await mount(`<input name=a form=f id=a><label for=b>Outside</label>
      <fieldset toolparamdescription=D><form id=f toolname=f tooldescription=F>
        <input name=b id=b><input name=c form=other><input name=r type=radio><input name=r type=radio>
      </form></fieldset>
      <fieldset toolparamdescription=E><input name=s type=radio form=f><input name=s type=radio form=f></fieldset>`);
    note(JSON.stringify((await list())[0].inputSchema));
  },

  async 'a custom element'({ noteSchema }) {
    class Field extends HTMLElement {
      static formAssociated = true;
      internals = this.attachInternals();
    }
    customElements.define('a-field', Field);
    await noteSchema('<a-field name=a></a-field><input name=b><a-field name=b></a-field>');
    await noteSchema('<label>L<input name=a><a-field>F</a-field></label>');
  },
};
