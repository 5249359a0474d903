//! Reads the output of `-gen-register-info`.

use std::collections::HashMap;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between};

/// LLVM's mark for a size or offset that it does not know.
const UNKNOWN: u32 = u16::MAX as u32;

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let registers = Registers::read(text)?;
    let numbers = 1..registers.descriptors.len();
    comparison.check_as("registers", numbers.map(|n| registers.register(n)), |ours| {
        while ours["dwarf_numbers"].as_array().and_then(|all| all.last()) == Some(&json!(-1)) {
            ours["dwarf_numbers"].as_array_mut().map(Vec::pop);
        }
    })?;

    let is_inferred = |name: &str| ["_with_", "_and_", "_then_"].iter().any(|s| name.contains(s));
    let indices = sub_reg_indices(text, &registers.index_names)?;
    comparison.check_by_name("sub_reg_indices", indices, is_inferred, |_| {})?;
    comparison.check_by_name("register_classes", classes(text)?, is_inferred, |ours| {
        ours["sizes"].as_array_mut().map(drop_repeats_of_default);
    })
}

struct Registers<'a> {
    names: Vec<&'a str>,
    index_names: Vec<&'a str>,
    descriptors: Vec<Node<'a>>,
    /// Lists of registers, each as its distance from the one before, ended by a 0.
    distances: Vec<isize>,
    index_lists: Vec<usize>,
    encodings: Vec<u16>,
    dwarf_numbers: HashMap<&'a str, Vec<i32>>,
    aliases: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Registers<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let index_names = cpp::list(text, "SubRegIndexNameTable[] = {")?;
        Ok(Self {
            names: cpp::enumerators(text, "class MCRegisterClass;")?,
            index_names: index_names.iter().map(Node::string).collect(),
            descriptors: cpp::list(text, "RegDesc[] = {")?,
            distances: numbers(text, "RegDiffLists[] = {")?,
            index_lists: numbers(text, "SubRegIdxLists[] = {").unwrap_or_default(),
            encodings: numbers(text, "RegEncodingTable[] = {")?,
            dwarf_numbers: dwarf_numbers(text)?,
            aliases: aliases(text)?,
        })
    }

    fn register(&self, number: usize) -> Result<Value> {
        let name = self.names[number];
        let [_, inner, outer, indices, _, _, constant, artificial] =
            self.descriptors[number].items()
        else {
            bail!("the descriptor of {name} has an unknown shape");
        };
        let indices = self.index_lists.iter().skip(indices.number()?);
        let sub_registers = indices
            .zip(self.related(number, inner.number()?))
            .map(|(index, register)| [self.index_names[index - 1], register]);
        Ok(json!({
            "name": name,
            "number": number,
            "encoding": self.encodings[number],
            "dwarf_numbers": self.dwarf_numbers.get(name).unwrap_or(&Vec::new()),
            "sub_registers": Vec::from_iter(sub_registers),
            "super_registers": Vec::from_iter(self.related(number, outer.number()?)),
            "aliases": self.aliases.get(name).unwrap_or(&Vec::new()),
            "constant": constant.text() == "1",
            "artificial": artificial.text() == "1",
        }))
    }

    fn related(&self, mut number: usize, list: usize) -> impl Iterator<Item = &'a str> {
        let distances = self.distances[list..].iter().take_while(|&&step| step != 0);
        distances.map(move |&distance| {
            number = number.wrapping_add_signed(distance);
            self.names[number]
        })
    }
}

fn numbers<T: std::str::FromStr>(text: &str, opening: &str) -> Result<Vec<T>> {
    cpp::list(text, opening)?.iter().map(Node::number).collect()
}

fn dwarf_numbers(text: &str) -> Result<HashMap<&str, Vec<i32>>> {
    let mut numbers = HashMap::<_, Vec<_>>::new();
    for flavour in 0.. {
        let opening = format!("DwarfFlavour{flavour}L2Dwarf[] = {{");
        let Some(pairs) = cpp::optional_list(text, &opening)? else {
            break;
        };
        for pair in pairs {
            let known = numbers.entry(pair.items()[0].name()).or_default();
            known.resize(flavour, -1);
            known.push(pair.items()[1].number()?);
        }
    }
    Ok(numbers)
}

/// Two registers that are declared aliases are the two roots of a register unit.
fn aliases(text: &str) -> Result<HashMap<&str, Vec<&str>>> {
    let mut aliases = HashMap::<_, Vec<_>>::new();
    for roots in cpp::list(text, "RegUnitRoots[][2] = {")? {
        if let [a, b] = roots.items() {
            aliases.entry(a.name()).or_default().push(b.name());
            aliases.entry(b.name()).or_default().push(a.name());
        }
    }
    Ok(aliases)
}

fn sub_reg_indices(text: &str, names: &[&str]) -> Result<Vec<Value>> {
    let ranges = cpp::list(text, "SubRegIdxRangeTable[] = {")?;
    let known = |node: &Node<'_>| node.as_number::<u32>().filter(|&n| n != UNKNOWN);
    let names = names.iter().filter(|name| !name.is_empty());
    let index = |(name, range): (&&str, &Node<'_>)| {
        let [offset, size] = [0, 1].map(|field| known(&range.items()[field]));
        json!({ "name": name, "offset": offset, "size": size })
    };
    Ok(names.zip(&ranges[1..]).map(index).collect())
}

fn classes(text: &str) -> Result<Vec<Value>> {
    let rows = cpp::list(text, "MCRegisterClasses[] = {")?;
    let infos = cpp::list(text, "RegClassInfos[] = {")?;
    let modes = between(text, "RegClassInfos[] = {", "};").split("// Mode = ");
    let modes = Vec::from_iter(modes.skip(1).map(|mode| match between(mode, "(", ")") {
        "Default" => "DefaultMode",
        name => name,
    }));
    let mut members = HashMap::new();
    for array in
        between(text, "// Register classes...", "RegClassStrings").split("const MCPhysReg ").skip(1)
    {
        let registers = cpp::list(array, "{")?;
        members.insert(array.split('[').next(), Vec::from_iter(registers.iter().map(Node::name)));
    }

    let class = |(position, row): (usize, &Node<'_>)| {
        let [_, _, _, _, _, id, _, copy_cost, allocatable, _] = row.items() else {
            bail!("a register class has an unknown shape");
        };
        let name = id.name().trim_end_matches("RegClassID");
        let own_infos = infos.iter().skip(position).step_by(rows.len());
        let mut sizes = modes.iter().zip(own_infos).map(size).collect::<Result<_>>()?;
        drop_repeats_of_default(&mut sizes);
        Ok(json!({
            "name": name,
            "members": members.get(&Some(name)).unwrap_or(&Vec::new()),
            "sizes": sizes,
            // LLVM 22 writes -1 as an unsigned byte.
            "copy_cost": copy_cost.number::<i32>()? as i8,
            "allocatable": allocatable.text() == "true",
        }))
    };
    rows.iter().enumerate().map(class).collect()
}

fn size((mode, info): (&&str, &Node<'_>)) -> Result<Value> {
    let field = |index: usize| info.items()[index].number::<u32>();
    Ok(
        json!({ "mode": mode, "bits": field(0)?, "spill_bits": field(1)?, "spill_alignment": field(2)? }),
    )
}

/// LLVM's table has a row for every mode, whether or not the class declares one.
fn drop_repeats_of_default(sizes: &mut Vec<Value>) {
    let measures =
        |size: &Value| ["bits", "spill_bits", "spill_alignment"].map(|key| size[key].as_u64());
    let default = sizes.first().map(measures);
    sizes.retain(|size| size["mode"] == "DefaultMode" || Some(measures(size)) != default);
}
