//! Reads the output of `-gen-register-info`.

use std::collections::HashMap;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between};
use crate::conformance::tally::Verdict;

/// LLVM's mark for a size or offset that it does not know.
const UNKNOWN: u32 = u16::MAX as u32;

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let registers = Registers::read(text)?;
    let mut indices = sub_reg_indices(text, &registers.index_names)?;
    let corrected = corrected_indices(comparison, &indices)?;
    let our_units: Vec<Value> = comparison.ours("register_units")?.collect::<Result<_>>()?;
    let numbers = 1..registers.descriptors.len();
    comparison.check_as("registers", numbers.map(|n| registers.register(n)), |ours| {
        while ours["dwarf_numbers"].as_array().and_then(|all| all.last()) == Some(&json!(-1)) {
            ours["dwarf_numbers"].as_array_mut().map(Vec::pop);
        }
        for unit in ours["units"].as_array_mut().into_iter().flatten() {
            let number = unit.as_u64().and_then(|number| usize::try_from(number).ok());
            *unit = number.map_or(Value::Null, |number| our_units[number]["roots"].clone());
        }
        for pair in ours["sub_registers"].as_array_mut().into_iter().flatten() {
            pair[0] = corrected.get(&pair[0]).unwrap_or(&pair[0]).clone();
        }
    })?;

    for name in corrected.into_keys() {
        comparison.verdicts.push(Verdict::Excused("parts of parts whose offset LLVM misstates"));
        indices.push(json!({ "name": name }));
    }
    let is_inferred = |name: &str| ["_with_", "_and_", "_then_"].iter().any(|s| name.contains(s));
    comparison.check_by_name("sub_reg_indices", indices, is_inferred, |_| {})?;
    comparison.check_by_name("register_classes", classes(text)?, is_inferred, |ours| {
        ours["sizes"].as_array_mut().map(drop_repeats_of_default);
    })
}

/// LLVM lets a part of a part keep its own index even where that gives it the wrong offset, and we
/// make up `outer_then_inner`. These are the indices that only we have, each with LLVM's for it.
fn corrected_indices(
    comparison: &Comparison<'_>,
    theirs: &[Value],
) -> Result<HashMap<Value, Value>> {
    let theirs: HashMap<_, _> =
        theirs.iter().map(|index| (index["name"].as_str(), index)).collect();
    let mut corrected = HashMap::new();
    for ours in comparison.ours("sub_reg_indices")? {
        let ours = ours?;
        let name = ours["name"].as_str().unwrap_or_default();
        let mut inner = name.match_indices("_then_").map(|(at, joint)| &name[at + joint.len()..]);
        if !theirs.contains_key(&Some(name))
            && let Some(kept) = inner.find_map(|inner| theirs.get(&Some(inner)))
            && kept["offset"] != ours["offset"]
        {
            corrected.insert(ours["name"].clone(), kept["name"].clone());
        }
    }
    Ok(corrected)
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
    unit_roots: Vec<Node<'a>>,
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
            unit_roots: cpp::list(text, "RegUnitRoots[][2] = {")?,
        })
    }

    fn register(&self, number: usize) -> Result<Value> {
        let name = self.names[number];
        let [_, inner, outer, indices, units, _, constant, artificial] =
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
            "units": self.units(units.number()?),
            "constant": constant.text() == "1",
            "artificial": artificial.text() == "1",
        }))
    }

    /// The roots of each unit. The low 12 bits of `packed` are the first unit, and the rest say where
    /// the distances to the others are.
    fn units(&self, packed: usize) -> Vec<Vec<&'a str>> {
        let first = packed & 0xfff;
        let units = [first].into_iter().chain(self.walk(first, packed >> 12));
        let roots = |unit: usize| {
            let mut roots = Vec::from_iter(self.unit_roots[unit].items().iter().map(Node::name));
            if roots.len() > 1 {
                roots.sort_by_key(|root| self.names.iter().position(|name| name == root));
            }
            roots
        };
        units.map(roots).collect()
    }

    fn related(&self, number: usize, list: usize) -> impl Iterator<Item = &'a str> {
        self.walk(number, list).map(|number| self.names[number])
    }

    fn walk(&self, mut number: usize, list: usize) -> impl Iterator<Item = usize> {
        let distances = self.distances[list..].iter().take_while(|&&step| step != 0);
        distances.map(move |&distance| {
            number = number.wrapping_add_signed(distance);
            number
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

/// The table of ranges has a block for each mode, and each block starts with a row for no index.
fn sub_reg_indices(text: &str, names: &[&str]) -> Result<Vec<Value>> {
    let rows = cpp::list(text, "SubRegIdxRangeTable[] = {")?;
    let names = Vec::from_iter(names.iter().filter(|name| !name.is_empty()));
    let (modes, blocks) = (modes(text), rows.chunks(names.len() + 1));
    let known = |node: &Node<'_>| node.as_number::<u32>().filter(|&n| n != UNKNOWN);
    let index = |(position, name): (usize, &&&str)| {
        let range = |block: &[Node<'_>]| [0, 1].map(|at| known(&block[position + 1].items()[at]));
        let default @ [offset, size] = range(&rows);
        let ranges = modes.iter().zip(blocks.clone().map(range)).enumerate();
        let ranges = ranges.filter(|&(number, (_, range))| number == 0 || range != default).map(
            |(_, (mode, [offset, size]))| json!({ "mode": mode, "offset": offset, "size": size }),
        );
        json!({ "name": name, "offset": offset, "size": size, "ranges": Vec::from_iter(ranges) })
    };
    Ok(names.iter().enumerate().map(index).collect())
}

fn modes(text: &str) -> Vec<&str> {
    let modes = between(text, "RegClassInfos[] = {", "};").split("// Mode = ");
    Vec::from_iter(modes.skip(1).map(|mode| match between(mode, "(", ")") {
        "Default" => "DefaultMode",
        name => name,
    }))
}

fn classes(text: &str) -> Result<Vec<Value>> {
    let rows = cpp::list(text, "MCRegisterClasses[] = {")?;
    let infos = cpp::list(text, "RegClassInfos[] = {")?;
    let modes = modes(text);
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
