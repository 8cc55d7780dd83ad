using System;

namespace Palestra
{
    /// <summary>Why a call was refused. These are the statuses of palestra.h.</summary>
    public enum Status
    {
        /// <summary>It was not.</summary>
        Ok = 0,
        /// <summary>A seat that the game lacks, a view past the largest size, or a value of the wrong kind.</summary>
        BadArgument = 1,
        /// <summary>Of a game, a player, a level or a style.</summary>
        UnknownName = 2,
        /// <summary>The bytes are not a whole policy that this version can play.</summary>
        BadPolicy = 3,
        /// <summary>A view, rules or an adaptation is not JSON.</summary>
        BadJson = 4,
        /// <summary>The game has no such options.</summary>
        BadRules = 5,
        /// <summary>The policy was not trained for the view's rules.</summary>
        UnfamiliarRules = 6,
        /// <summary>No match could have produced the view, or its seat is not due to move.</summary>
        BadView = 7,
        /// <summary>Never thrown: the binding asks again, with more room.</summary>
        ReplyTooLong = 8,
        /// <summary>Anything else, such as a lack of memory.</summary>
        Failed = 9,
        /// <summary>A recurrent state is missing, damaged or another policy's, or an adaptation is invalid.</summary>
        BadState = 10,
        /// <summary>The rules forbid the move, or it is not that seat's turn.</summary>
        IllegalMove = 11,
    }

    /// <summary>Bad input, with the message that the server gives for it. The player or match is as it was.</summary>
    public sealed class PalestraException : Exception
    {
        internal PalestraException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }
}
