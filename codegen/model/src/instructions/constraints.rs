//! The strings that say more about an instruction's operands.

use tdgen_records::Record;

use super::OperandList;
use crate::fields::Result;

/// Applies `Constraints`, such as `$dst = $src, @earlyclobber $tmp`.
pub(super) fn apply(list: &mut OperandList, constraints: &str, owner: Record<'_>) -> Result<()> {
    for constraint in constraints.split(',') {
        match Vec::from_iter(constraint.split_whitespace())[..] {
            [] => {}
            ["@earlyclobber", name] => {
                let operand = unconstrained(list, find(list, name, owner)?, owner)?;
                list.flat[operand].is_early_clobber = true;
            }
            [left, "=", right] => {
                let (left, right) = (find(list, left, owner)?, find(list, right, owner)?);
                tie(list, left.min(right), left.max(right), owner)?;
            }
            _ => {
                let error = owner.error(format!("`{}` is not a constraint", constraint.trim()));
                return Err(error.help("write `$result = $input` or `@earlyclobber $result`"));
            }
        }
    }
    Ok(())
}

fn tie(list: &mut OperandList, result: usize, input: usize, owner: Record<'_>) -> Result<()> {
    let (result_name, input_name) = (&list.flat[result].name, &list.flat[input].name);
    if result >= list.num_defs || input < list.num_defs {
        let error = owner.error(format!("`${result_name}` cannot be tied to `${input_name}`"));
        return Err(error.help("a tie joins one of `outs` to one of `ins`"));
    }
    if list.flat.iter().any(|other| other.tied_to == Some(result)) {
        return Err(owner.error(format!("two operands are tied to `${result_name}`")));
    }
    let input = unconstrained(list, input, owner)?;
    list.flat[input].tied_to = Some(result);
    Ok(())
}

fn unconstrained(list: &OperandList, index: usize, owner: Record<'_>) -> Result<usize> {
    let operand = &list.flat[index];
    if operand.tied_to.is_some() || operand.is_early_clobber {
        return Err(owner.error(format!("`${}` has two constraints", operand.name)));
    }
    Ok(index)
}

/// The flat operand that `$name` or `$name.part` stands for.
fn find(list: &OperandList, reference: &str, owner: Record<'_>) -> Result<usize> {
    let found = reference.strip_prefix('$').and_then(|name| list.find(name));
    let Some((whole, part)) = found else {
        let message = format!("`{reference}` is not an operand of `{}`", owner.name());
        return Err(owner.error(message).help(list.names_hint()));
    };
    let flat = &list.declared[whole].flat;
    if part.is_none() && flat.len() > 1 {
        let error = owner.error(format!("`{reference}` has several parts"));
        return Err(error.help(format!("name one, such as `${}`", list.flat[flat.start].name)));
    }
    Ok(flat.start + part.unwrap_or(0))
}
